// Reads the small backdrop. Writes it at full size.

#include "lib/display.glsl"

uniform sampler2D backdrop;

in vec2 in_picture;
out vec4 colour;

void main() { colour = vec4(texture(backdrop, in_picture).rgb + dither(gl_FragCoord.xy) / 255.0, 1.0); }
