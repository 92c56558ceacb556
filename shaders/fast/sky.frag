// Reads the small backdrop. Writes the sky above all ground, four pixels in each fragment.

#include "four.glsl"
#include "sky.glsl"

uniform sampler2D clouds;

out ivec4 colours;

void main() {
    vec4 backdrop = texture(clouds, view.zw), change = dFdx(backdrop) / 4.0;
    for (int i = 0; i < 4; i++) {
        vec3 sky = sharp_sky(backdrop + change * FROM_MIDDLE[i], view.xy + picture.zw * FROM_MIDDLE[i]);
        colours[i] = pack_colour(sky + dither(pixel_of(i)) / 255.0);
    }
}
