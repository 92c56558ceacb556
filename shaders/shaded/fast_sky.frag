// Reads the small backdrop. Writes the sky above all ground, a block of pixels in each fragment.

#include "lib/display.glsl"
#include "lib/packed.glsl"

uniform sampler2D backdrop;

in vec2 in_picture;

void main() {
    vec2 aside = vec2(1.5 / size.x, 0.0);
    vec3 first = texture(backdrop, in_picture - aside).rgb, last = texture(backdrop, in_picture + aside).rgb;
    vec3 down = 0.125 * dFdy(first + last);  // half the slope, or a cloud's edge would ring
    for (int row = 0; row < 2; row++) for (int i = 0; i < 4; i++) {
        vec3 sky = max(mix(first, last, float(i) / 3.0) + (float(row) - 0.5) * down, 0.0);
        put(i, row, min(sky * 255.0 + (0.5 + dither(pixel_of(i, row))), 255.0));
    }
}
