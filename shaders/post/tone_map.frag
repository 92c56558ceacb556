// Reads the frame, or a SUM of gathered light. Writes it exposed, tone-mapped and dithered, for the
// display. A sum of line drawings keeps their PLAIN colours.

#include "lib/display.glsl"
#include "post/frame.glsl"

uniform float gain;

out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 light = max((HOLDING == LINEAR ? smooth_light(pixel) : texelFetch(picture, pixel, 0).rgb) * gain, 0.0);
    colour = vec4(HOLDING == PLAIN ? sqrt(light) : tone_map(light) + dither(gl_FragCoord.xy) / 255.0, 1.0);
}
