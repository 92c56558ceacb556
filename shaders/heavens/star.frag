// Reads the hits and the backdrop. Writes the light that a star adds.

#include "heavens/behind.glsl"

in vec2 off;
flat in vec3 light;
out vec4 colour;

void main() {
    vec2 open = unhidden();
    colour = vec4(0.0);
    vec3 added = light * (exp2(-dot(off, off)) * open.x * open.y);
    colour.rgb = sky_with(added * (0.45 + added)) - sky_with(vec3(0.0));
}
