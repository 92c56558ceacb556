// Reads the trees, the maps and the hits. Writes a card that faces the eye for each tree, and
// the light on it. Far trees sink into the canopy that the ground shows.

#include "lib/hits.glsl"
#include "lib/maps.glsl"
#include "lib/project.glsl"
#include "shaded/air.glsl"

uniform float farthest;

in vec3 foot;   // from the eye
in float stature, model;
in vec3 foliage;

out vec2 in_atlas;
flat out vec3 shaded, sunlit, hazy;  // its colour by the sky's light and the sun's, and the air's
flat out vec3 to_light;              // right, up and towards the eye
flat out vec4 standing;              // its depth, its opacity, the next view's share, the blur

void main() {
    hand_on();
    float range = length(foot), grown = 1.0 - smoothstep(0.6, 1.0, range / farthest);
    vec3 middle = foot + vec3(0.0, stature * (0.47 - 0.3 * (1.0 - grown)), 0.0), back = -normalize(middle);
    vec3 right = normalize(vec3(-back.z, 0.0, back.x) + 1e-6), up = cross(right, back);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 off = (corner - 0.5) * vec2(0.95, 1.1) * stature;
    gl_Position = projected(middle + off.x * right + off.y * up, 0.1);

    float view = min(asin(clamp(back.y, 0.0, 1.0)) / 1.570796, 0.999) * float(VIEWS - 1);
    in_atlas = (floor(vec2(view, model * float(MODELS))) + corner) / vec2(VIEWS, MODELS);

    Spot spot = spot_at(foot.xz, range);
    vec4 texel = on_level(lit, spot, 0.0);
    float facing = dot(read_shape(on_level(shape, spot, 0.0)).normal, light_from);
    vec3 through = transmitted(foot, range);
    vec3 leaves = foliage * through;
    shaded = leaves * skylight;
    sunlit = leaves * sunlight * min(lit_sun(texel) / max(facing, 0.25), 1.0);
    hazy = clear_sky(-back) * (1.0 - through);
    to_light = light_from * mat3(right, up, back);

    float depth = dot(middle, ahead());
    standing = vec4(depth - 0.3 * stature, min(2.0 * grown, 1.0) * smoothstep(1.0, 3.0, depth), fract(view),
                    log2(256.0 * depth * pixel_angle / stature));
    // Many trees stand wholly behind a hill.
    vec4 tip = projected(foot + vec3(0.0, 2.0 * stature, 0.0), 0.1);
    vec2 pixel = (0.5 + 0.5 * tip.xy / tip.w) * size;
    bool inside = tip.w > 1.0 && pixel == clamp(pixel, vec2(0.0), size - 1.0);
    if (inside && hit_depth(hit_at(ivec2(pixel))) < 0.6 * depth - 20.0 && depth > 100.0) gl_Position = NOWHERE;
}
