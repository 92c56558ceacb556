// Reads the small backdrop. Writes the sky above all ground, four pixels in each fragment.

#include "lib/display.glsl"
#include "lib/packed.glsl"

uniform sampler2D backdrop;

in vec2 in_picture;
out ivec4 colours;

void main() {
    vec2 aside = vec2(1.5 / size.x, 0.0);
    vec3 first = texture(backdrop, in_picture - aside).rgb, last = texture(backdrop, in_picture + aside).rgb;
    for (int i = 0; i < 4; i++) {
        vec3 sky = mix(first, last, float(i) / 3.0);
        colours[i] = pack_levels(min(sky * 255.0 + (0.5 + dither(pixel_of(i))), 255.0));
    }
}
