// Reads the hits, the heights, the skylines and the clouds' map. Writes, small, the share of the air
// along each ray that lies in shadow, and the share that rain falls through. Sixteen neighbours each
// look at other places on their rays, and smooth_shafts.frag takes their mean.

#include "lib/heights.glsl"
#include "lib/hits.glsl"
#include "lib/place.glsl"
#include "lib/maps.glsl"
#include "shaded/cloud_map.glsl"
#include "shaded/shaded_air.glsl"

uniform sampler2D skylines;

out vec4 shares;

const int STEPS = 10;

// A point is shaded if it lies below the sun's ray that grazes the skyline of the ground under it.
float past_ground(vec3 offset, float range) {
    Spot spot = spot_at(offset.xz, range);
    vec2 texel = fract(spot.place + 0.5 / ring_side) * ring_side + vec2(0.0, spot.level * (ring_side + float(GUARD)));
    vec2 skyline = read_skyline(texelFetch(skylines, ivec2(texel), 0), odd_share);
    float ground = max(height_at(spot.place * ring_side, spot.level, ring_side), sea), run = spot.step / max(skyline.y, 4e-4);
    float clear = eye.y + offset.y - ground + (light_from.y / max(length(light_from.xz), 1e-3) - skyline.x) * run;
    return clamp(0.5 + clear / (0.04 * run + 2.0), 0.0, 1.0);
}

void main() {
    locate();
    int farthest = 1 << 30;
    vec2 texel = 2.0 * abs(vec2(dFdx(in_picture.x), dFdy(in_picture.y)));
    for (int corner = 0; corner < 4; corner++) {
        vec2 pixel = (in_picture + texel * (2.0 * vec2(corner & 1, corner >> 1) - 1.0)) * size;
        farthest = min(farthest, hit_at(ivec2(clamp(pixel, vec2(0.0), size - 1.0))));
    }
    vec3 direction = normalize(ray);
    float far = min(min(hit_depth(farthest) * length(ray), SHAFTS_REACH), reach);
    // Only as far as the ray stays under the clouds, where the air is thick.
    far = min(far, max(cloud_layer.x + 0.3 * cloud_layer.y, 400.0) / max(direction.y, 1e-3));
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y;
    float turn = (float((mixed & 1) << 3 | (at.y & 1) << 2 | (mixed & 2) | (at.y & 2) >> 1) + 0.5) / 16.0;

    vec4 sum = vec4(0.0);
    for (int index = 0; index < STEPS; index++) {
        float share = (float(index) + turn) / float(STEPS), range = far * share * (0.4 + 0.6 * share);
        vec3 offset = direction * range;
        float climb = cloud_layer.x - offset.y;
        float heap = heap_at(offset.xz + light_from.xz * (max(climb, 0.0) / max(light_from.y, 0.06)));
        float lit = past_ground(offset, range) * (1.0 - smoothstep(-0.15, 0.2, heap) * step(0.0, climb) * cloud_shadow.x);
        // Rain hangs in curtains from the tallest clouds, and the wind slants it.
        vec2 fallen = offset.xz + vec2(0.25 * climb, 0.0);
        float falling = smoothstep(1.15, 1.7, heap_at(fallen) + cloud_shape.x + 0.6 * (heap_at(7.0 * (fallen + cloud_origin * CLOUD_TILE) - cloud_origin * CLOUD_TILE) + cloud_shape.x));
        // Near air counts for more, as the light from far air is dimmed on its way.
        float weight = 1.0 / (1.0 + range / 1200.0);
        sum += (0.4 + 1.2 * share) * vec4((1.0 - lit) * weight, (0.008 + falling) * step(0.0, climb), weight, 1.0);
    }
    shares = vec4(sum.xy / sum.zw, 0.0, 0.0);
}
