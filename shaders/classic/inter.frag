// Reads the hits. Writes the inter-curves: a line wherever the ground's distance is a whole number.
// Where they would crowd into a smear, every third is kept, then every ninth, then none.

#include "classic/fade.glsl"
#include "lib/hits.glsl"
#include "lib/packed.glsl"

uniform vec3 phosphor;
uniform float pen;

in vec3 ray;
out ivec4 colours;

// `spacing` is the pixels from one row to the next.
vec4 every(vec4 rows, vec4 row, vec4 spacing, vec4 room) {
    vec4 range = abs(row - rows * floor(row / rows + 0.5)) * spacing;
    return clamp(0.42 * pen + 0.55 - range, 0.0, 1.0) * clamp(room * rows - 0.65, 0.0, 1.0);
}

void main() {
    ivec2 fragment = ivec2(gl_FragCoord.xy);
    vec4 depth = hit_depths(texelFetch(hits, fragment, 0));
    vec4 ahead = (ray.z + ray_right.z * FROM_MIDDLE) * depth;
    // The slope is read from the texture: dFdy may be coarse, and the same for a whole quad.
    int next = fragment.y + 1 < int(size.y) ? 1 : -1;
    vec4 below = hit_depths(texelFetch(hits, ivec2(fragment.x, max(fragment.y + next, 0)), 0));
    vec4 upward = ahead - (ray.z + float(next) * ray_down.z + ray_right.z * FROM_MIDDLE) * below;
    // The smaller step to either side keeps a silhouette's jump out of the slope.
    vec3 steps = abs(ahead.yzw - ahead.xyz);
    vec4 across = min(steps.xxyz, steps.yyzy);
    vec4 spacing = inversesqrt(across * across + upward * upward + 1e-9);

    vec4 row = mod(ahead + past_curve, float(SPACING));
    vec4 room = spacing / (4.5 * pen);
    vec4 rows = mix(vec4(3.0), vec4(1.0), greaterThan(room, vec4(0.6)));
    vec4 line = max(every(rows, row, spacing, room), every(3.0 * rows, row, spacing, room));
    vec4 height = eye.y + (ray.y + ray_right.y * FROM_MIDDLE) * depth;
    vec4 far = length(ray.xz) * depth / (0.9 * reach);
    for (int i = 0; i < 4; i++) {
        // A faint wash keeps hills solid where their lines have thinned out.
        float bright = (0.06 + 0.8 * line[i]) * depth_fade(far[i]) * step(depth[i], 0.5 * SKY_DEPTH);
        colours[i] = pack_levels((height[i] < 0.02 + 1e-4 * depth[i] ? WATER : phosphor) * (255.0 * bright));
    }
}
