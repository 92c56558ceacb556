// Reads the two samples of the ground and the small backdrop. Writes their average over the sky.

#include "sky.glsl"

uniform sampler2D first, second, clouds;

out vec4 colour;

void main() {
    vec4 ground = 0.5 * (texture(first, view.zw) + texture(second, view.zw));
    vec3 sky = FROM == OPAQUE ? vec3(0.0) : sharp_sky(texture(clouds, view.zw), view.xy);
    colour = vec4(ground.rgb + (sky + dither(gl_FragCoord.xy) / 255.0) * (1.0 - ground.a), 1.0);
}
