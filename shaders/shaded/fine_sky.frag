// Reads the small backdrop. Writes it at full size, behind everything.

#include "lib/place.glsl"

uniform sampler2D backdrop;

out vec4 colour;

void main() {
    locate();
    colour = vec4(texture(backdrop, in_picture).rgb, 1.0);
    gl_FragDepth = 1.0;
}
