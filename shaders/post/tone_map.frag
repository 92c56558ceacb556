// Reads linear light. Writes it exposed, tone-mapped and dithered, for the display.

#include "lib/display.glsl"

uniform sampler2D light;
uniform float gain;
uniform int holding;  // PLAIN for light that was gathered from line drawings, which keep their colours

out vec4 colour;

void main() {
    vec3 exposed = max(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb * gain, 0.0);
    colour = vec4(holding == PLAIN ? sqrt(exposed) : tone_map(exposed) + dither(gl_FragCoord.xy) / 255.0, 1.0);
}
