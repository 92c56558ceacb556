// Reads the hits and the backdrop. Writes the light that a star adds.

#include "heavens/behind.glsl"

in vec2 off;
flat in vec3 light;
out vec4 colour;

void main() {
    vec2 open = unhidden();
    colour = vec4(light * (exp2(-dot(off, off)) * open.x * open.y), 0.0);
}
