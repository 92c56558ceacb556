// Reads linear light, or a picture for the display. Writes a share of its light, to be added to a sum.

#include "lib/display.glsl"

uniform sampler2D picture;
uniform int holding;
uniform float weight;

out vec4 light;

void main() {
    vec3 texel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(weight * (holding == LINEAR ? texel : holding == PLAIN ? texel * texel : light_of(texel)), 0.0);
}
