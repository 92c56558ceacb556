// Reads the hits. Writes the inter-curves: a line wherever the ground's distance is a whole number.
// Where they would crowd into a smear, every third is kept, then every ninth, then none.

#include "four.glsl"
#include "lines/fade.glsl"

in vec3 place;
flat in vec4 ink;
flat in vec4 measures;
flat in float shear;

out ivec4 colours;

// `spacing` is the pixels from one row to the next.
vec4 every(vec4 rows, vec4 row, vec4 spacing, vec4 room) {
    vec4 range = abs(row - rows * floor(row / rows + 0.5)) * spacing;
    return clamp(0.42 * ink.w + 0.55 - range, 0.0, 1.0) * clamp(room * rows - 0.65, 0.0, 1.0);
}

void main() {
    vec4 depth = four_ranges(four_hits(place.xy, measures.xy));
    vec4 upward = dFdy(depth);
    // The smaller step to either side keeps a silhouette's jump out of the slope.
    vec3 steps = abs(depth.yzw - depth.xyz);
    vec4 across = min(steps.xxyz, steps.yyzy);
    vec4 spacing = inversesqrt(across * across + upward * upward + 1e-9);

    vec4 row = mod(depth + measures.z, float(SPACING));
    vec4 room = spacing / (4.5 * ink.w);
    vec4 rows = mix(vec4(3.0), vec4(1.0), greaterThan(room, vec4(0.6)));
    vec4 line = max(every(rows, row, spacing, room), every(3.0 * rows, row, spacing, room));
    vec4 height = measures.w + (place.z + shear * FROM_MIDDLE) * depth;
    for (int i = 0; i < 4; i++) {
        // A faint wash keeps hills solid where their lines have thinned out.
        float bright = (0.06 + 0.8 * line[i]) * depth_fade(depth[i] / float(DEPTH));
        colours[i] = pack_levels((height[i] < 0.02 ? WATER : ink.rgb) * (255.0 * bright));
    }
}
