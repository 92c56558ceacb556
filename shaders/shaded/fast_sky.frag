// Reads the small backdrop. Writes the sky above all ground, a block of pixels in each fragment.

#include "lib/packed.glsl"

uniform sampler2D backdrop;

vec3 sky_at(float right, float down) { return 255.0 * textureLod(backdrop, in_picture + vec2(right, down) / size, 0.0).rgb; }

void main() {
    locate();
    vec3 corners[4] = vec3[](sky_at(-1.5, -1.5), sky_at(1.5, -1.5), sky_at(-1.5, 1.5), sky_at(1.5, 1.5));
    for (int row = 0; row < 4; row++) {
        vec3 first = mix(corners[0], corners[2], float(row) / 3.0), across = mix(corners[1], corners[3], float(row) / 3.0) - first;
        const vec4 SHARES = vec4(0, 1, 2, 3) / 3.0;
        vec4 dither = dither_of(row);
        put(row, first.r + across.r * SHARES + dither, first.g + across.g * SHARES + dither, first.b + across.b * SHARES + dither);
    }
}
