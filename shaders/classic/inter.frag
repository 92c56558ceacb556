// Reads the hits. Writes the inter-curves: a line wherever the ground's distance is a whole number.
// Where they would crowd into a smear, every third is kept, then every ninth, then none.

#include "classic/fade.glsl"
#include "lib/hits.glsl"
#include "lib/packed.glsl"

uniform vec3 phosphor;
uniform float pen;

in vec3 ray;

// `spacing` is the pixels from one row to the next.
vec4 every(vec4 rows, vec4 row, vec4 spacing, vec4 room) {
    vec4 range = abs(row - rows * floor(row / rows + 0.5)) * spacing;
    return clamp(0.42 * pen + 0.55 - range, 0.0, 1.0) * clamp(room * rows - 0.65, 0.0, 1.0);
}

void main() {
    vec4 depth[2], ahead[2];
    vec3 middle[2] = vec3[](ray - 0.5 * ray_down, ray + 0.5 * ray_down);
    for (int row = 0; row < 2; row++) {
        depth[row] = hit_depths(four_hits(start_of(row)));
        ahead[row] = (middle[row].z + ray_right.z * FROM_MIDDLE) * depth[row];
    }
    // The smaller step to either side keeps a silhouette's jump out of the slope.
    vec3 steps = min(abs(ahead[0].yzw - ahead[0].xyz), abs(ahead[1].yzw - ahead[1].xyz));
    vec4 across = min(steps.xxyz, steps.yyzy), upward = ahead[0] - ahead[1];
    vec4 spacing = inversesqrt(across * across + upward * upward + 1e-9);
    vec4 room = spacing / (4.5 * pen);
    vec4 rows = mix(vec4(3.0), vec4(1.0), greaterThan(room, vec4(0.6)));

    for (int row = 0; row < 2; row++) {
        vec4 at = mod(ahead[row] + past_curve, float(SPACING));
        vec4 line = max(every(rows, at, spacing, room), every(3.0 * rows, at, spacing, room));
        vec4 height = eye.y + (middle[row].y + ray_right.y * FROM_MIDDLE) * depth[row];
        vec4 far = length(ray.xz) / (0.9 * reach) * depth[row];
        for (int i = 0; i < 4; i++) {
            // A faint wash keeps hills solid where their lines have thinned out.
            float bright = (0.06 + 0.8 * line[i]) * depth_fade(far[i]) * step(depth[row][i], 0.5 * SKY_DEPTH);
            put(i, row, (height[i] < 0.02 + 1e-4 * depth[row][i] ? WATER : phosphor) * (255.0 * bright));
        }
    }
}
