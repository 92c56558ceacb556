// Reads the small backdrop. Writes the sky above all ground, four pixels in each fragment.

#include "four.glsl"
#include "sky.glsl"

uniform sampler2D clouds;

out ivec4 colours;

void main() {
    vec4 first = at_first(clouds, view.zw, picture.xy), last = at_last(clouds, view.zw, picture.xy);
    for (int i = 0; i < 4; i++) {
        vec3 sky = sharp_sky(mix(first, last, float(i) / 3.0), view.xy + picture.zw * FROM_MIDDLE[i]);
        colours[i] = pack_levels(min(sky * 255.0 + (0.5 + dither(pixel_of(i))), 255.0));
    }
}
