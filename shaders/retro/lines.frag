// Reads the hits. Writes both line modes in whole pixels: a pixel is lit when a drawn row lies
// between it and the pixel above or beside it.

#include "classic/waters.glsl"
#include "lib/hits.glsl"
#include "lib/place.glsl"
#include "retro/palette.glsl"

uniform bool inter_curves;
uniform bool defended;

out vec4 colour;

// Rows past the curve that the craft has just left.
float row_at(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(size) - 1);
    return min(hit_depth(hit_at(pixel)), 1e4) + past_curve;
}

// Whether a multiple of `rows` lies at or beyond `near` and before `far`.
bool crosses(float near, float far, float rows) {
    return ceil(near / rows - 1e-3) < ceil(far / rows - 1e-3);
}

void main() {
    locate();
    float row = row_at(ivec2(0)), above = row_at(ivec2(0, -1));
    float left = row_at(ivec2(-1, 0)), right = row_at(ivec2(1, 0));
    float depth = row - past_curve;
    // Where a curve's 256 samples run out, it just ends.
    float aside = abs(ray.x) + 1.5 * pixel_angle;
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
    bool wet = eye.y + ray.y * depth < sea + 0.02 || is_wet(ray.xz * depth);

    vec3 ink = wet ? WATER_LINE : defended ? DEFENDED_LINE : LINE;
    if (inter_curves) ink = on_curve ? (defended ? DEFENDED_LINE : SHADES[6]) : wet ? WATER_LINE : LINE;
    colour = vec4(row < 1e3 && (on_curve || on_inter) ? ink : BLACK, 1.0);
}
