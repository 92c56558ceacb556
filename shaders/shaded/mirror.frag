// Reads the hits, the heights and the maps. Writes, small, what still water would reflect at
// each pixel: linear light, and in alpha how much of the sun shows.

#include "lib/heights.glsl"
#include "lib/hits.glsl"
#include "lib/place.glsl"
#include "shaded/clouds.glsl"
#include "shaded/material.glsl"

out vec4 colour;

const int STEPS = 56;
const float HIGHEST = 700.0;  // ground that is looked for, over the water

void main() {
    locate();
    vec3 direction = normalize(ray);
    float rise = max(-direction.y, 1e-3);
    float start = min(hit_depth(hit_at(ivec2(min(in_picture * size, size - 1.0)))) * length(ray), reach);
    // Waves bend a reflection, so it is wanted a little way up the banks too.
    Spot spot = spot_at(direction.xz * start, start);
    Shape ground = read_shape(shape_on(spot, 0.0));
    bool wet = ground.shore < 0.2;
    // Waves too small to see smear a reflection, and show the sky from higher up.
    float smear = choppiness(ground, 0.0) * start / (start + 60.0);
    float level = eye.y + direction.y * start;
    float farthest = min(0.7 * reach - start, HIGHEST / rise);
    // Steps are even at first and then grow. They are longer where a reflection is faint or smeared.
    float least = 1.0 + 0.006 * start, growth = (0.075 + 0.5 * rise) * (1.0 + 1.5 * smear);

    float before = start, gap_before = 0.3, range = -1.0, run = 0.0;
    for (int index = wet && farthest > 0.0 ? 0 : STEPS; index < STEPS && run < farthest; index++) {
        run += least + growth * run;
        spot = spot_at(direction.xz * (start + run), start + run);
        float gap = level + rise * run + 0.002 * start - height_at(spot.place * ring_side, spot.level, ring_side);
        if (gap < 0.0) {
            range = mix(before, start + run, gap_before / (gap_before - gap));
            break;
        }
        before = start + run;
        gap_before = gap;
    }

    vec3 up = vec3(direction.x, rise, direction.z), offset = up * max(range, 0.0);
    offset.y = level + rise * max(range - start, 0.0) - eye.y;
    vec4 texel = lit_at(spot_at(offset.xz, max(range, 0.0)));
    vec3 bank = land(texel, Shape(vec3(0.0, 1.0, 0.0), 0.0, SHORE_RANGE), past_clouds(offset));
    // Only the air between the water and the bank: the rest is added with the water's own.
    vec3 air = clear_sky(normalize(up + vec3(0.0, 0.12 * smear, 0.0)));
    bank = mix(air, bank, transmitted(offset, max(range - start, 0.0)));
    vec4 cloud = cloud_between(direction * start, up, wet && range < 0.0 && smear < 0.55 ? SKY_DEPTH : 0.0, 0.004, 9.0, false);
    cloud = cloud_light(cloud, air) * (1.0 - smoothstep(0.1, 0.55, smear));
    bank = mix(bank, air, 0.8 * smoothstep(0.25, 0.95, smear));
    colour = range < 0.0 ? vec4(open_sky(up, air) * (1.0 - cloud.a) + cloud.rgb, 1.0 - cloud.a) : vec4(bank, 0.0);
}
