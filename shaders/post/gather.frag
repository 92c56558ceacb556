// Reads the frame, or a picture for the display. Writes a share of its light, to be added to a sum.

#include "lib/display.glsl"
#include "post/frame.glsl"

uniform float gain;

out vec4 light;

void main() {
    vec3 texel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(gain * (HOLDING == LINEAR ? smooth_light(ivec2(gl_FragCoord.xy)) : HOLDING == PLAIN ? texel * texel : light_of(texel)), 0.0);
}
