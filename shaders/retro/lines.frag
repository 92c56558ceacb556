// Reads the hits. Writes both line modes in whole pixels: a pixel is lit when a drawn row lies
// between it and the pixel above or beside it.

#include "hits.glsl"
#include "lens.glsl"
#include "retro/palette.glsl"
#include "rows.glsl"

uniform isampler2D hits;
uniform bool inter_curves;
uniform bool defended;

out vec4 colour;

// Rows past the curve that the craft has just left.
float row_at(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(size) - 1);
    return hit_range(texelFetch(hits, pixel, 0).r) + position.z + float(pair_row);
}

// Whether a multiple of `rows` lies at or beyond `near` and before `far`.
bool crosses(float near, float far, float rows) {
    return ceil(near / rows - 1e-3) < ceil(far / rows - 1e-3);
}

void main() {
    float row = row_at(ivec2(0)), above = row_at(ivec2(0, -1));
    float left = row_at(ivec2(-1, 0)), right = row_at(ivec2(1, 0));
    float depth = row - position.z - float(pair_row);
    // Where a curve's 256 samples run out, it just ends.
    float aside = abs((to_ray * vec3(gl_FragCoord.xy, 1.0)).x) + 1.5 * to_ray[0].x;
    float beyond = aside * depth < float(RETRO_WIDTH / 2) ? max(above, max(left, right)) : above;

    float gap = beyond - row;
    bool on_curve = crosses(row, beyond, float(SPACING));
    bool on_inter = false;
    if (inter_curves) {
        // On level ground far off the gaps are wide too, but there they widen evenly.
        bool on_silhouette = gap > 6.0 + 3.0 * abs(row - row_at(ivec2(0, 1)));
        on_inter = on_silhouette || (gap < 5.0 && crosses(row, beyond, gap < 0.3 ? 1.0 : gap < 0.9 ? 3.0 : 17.0));
        on_curve = on_curve && !on_silhouette && gap < 22.0;
    }
    float rise = (to_ray * vec3(gl_FragCoord.xy - vec2(0.0, 1.0), 1.0)).y;
    float foot = position.y + (rise + to_ray[1].y) * depth;
    bool wet = foot < 0.02;

    vec3 ink = wet ? WATER_LINE : defended ? DEFENDED_LINE : LINE;
    if (inter_curves) ink = on_curve ? (defended ? DEFENDED_LINE : SHADES[6]) : wet ? WATER_LINE : LINE;
    colour = vec4(row < 1e3 && (on_curve || on_inter) ? ink : BLACK, 1.0);
}
