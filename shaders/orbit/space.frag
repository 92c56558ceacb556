// Reads the `nebula` texture. Writes it, dithered.

#include "lib/display.glsl"

uniform sampler2D nebula;

in vec2 uv;
out vec4 colour;

void main() {
    colour = vec4(texture(nebula, uv).rgb / 4.0 + dither(gl_FragCoord.xy) / 255.0, 1.0);
}
