// Reads the small backdrop. Writes the sky at full size.

#include "sky.glsl"

uniform sampler2D clouds;

out vec4 colour;

void main() {
    vec3 sky = sharp_sky(texture(clouds, view.zw), view.xy);
    colour = vec4(sky + dither(gl_FragCoord.xy) / 255.0, 1.0);
}
