// Reads the hits and the maps. Writes the ray-traced picture in the seven shades.

#include "lib/hash.glsl"
#include "lib/hits.glsl"
#include "lib/place.glsl"
#include "lib/maps.glsl"
#include "retro/palette.glsl"

uniform float gloom;  // 1 before an alien

out vec4 colour;

const vec3 FROM_THE_RIGHT = vec3(0.8, 0.5, -0.33);

void main() {
    locate();
    int hit = hit_at(ivec2(gl_FragCoord.xy));
    float depth = min(hit_depth(hit), float(DEPTH));
    vec3 offset = ray * depth;
    Spot spot = spot_at(offset.xz, 0.0);
    Shape ground = read_shape(shape_on(spot, 0.0));

    // Seven shades would draw gentle hills as one flat slab, so gentle slopes count for more.
    float rough = 1.0 - ground.normal.y;
    vec3 normal = normalize(ground.normal * vec3(1.0, 0.3 + 1.2 * rough, 1.0));
    float facing = dot(normal, FROM_THE_RIGHT), sunlit = min(3.0 * lit_sun(lit_on(spot, 0.0)), 1.0);
    float shade = mix(1.9 + 1.5 * facing, 3.0 + 3.1 * facing, sunlit);
    if (ground.shore < 0.0) shade = 2.1 + 1.05 * sunlit;
    // Speckle that is fixed to the ground stands in for the original's coarse inter-curves.
    ivec3 cell = ivec3(floor((vec3(eye.xy, past_curve) + offset) * 2.0));
    ivec2 wrapped = ivec2(cell.x & (2 * SAMPLES - 1), cell.z % (2 * SPACING));
    shade = max(shade + (0.6 + 1.3 * rough) * (random3(wrapped, cell.y / 3).x - 0.5), 1.0);
    shade *= 1.0 - 0.65 * gloom;
    shade *= 1.0 - 0.9 * smoothstep(0.8, 1.0, depth / float(DEPTH));
    colour = vec4(is_sky(hit) ? BLACK : SHADES[clamp(int(shade), 0, 6)], 1.0);
}
