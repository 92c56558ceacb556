// Reads the hits, the heights and the maps. Writes, small, what still water would reflect at
// each pixel: linear light, and in alpha how much of the sun shows.

#include "heavens.glsl"
#include "hits.glsl"
#include "maps.glsl"

uniform isampler2D hits;
uniform sampler2D heights, light, surface;

out vec4 colour;

const int STEPS = 36;

void main() {
    // The mirrored ray starts under the water, and comes up where the real one goes down.
    float rise = max(-view.y, 1e-3), start = eye.y / rise;
    vec2 origin = eye.xz, heading = vec2(view.x, 1.0);
    bool on_water = hit_range(texture(hits, view.zw).r) > 0.9 * start && start < float(DEPTH);
    float reach = min(float(DEPTH) - start, 130.0 / rise);

    float before = start, gap_before = 0.3, depth = -1.0;
    for (int index = on_water ? 1 : STEPS + 1; index <= STEPS; index++) {
        float t = float(index) / float(STEPS), at = start + reach * t * (0.25 + 0.75 * t);
        float gap = rise * (at - start) - textureLod(heights, map_uv(origin + heading * at), 0.0).r;
        if (gap < 0.0) {
            depth = mix(before, at, gap_before / (gap_before - gap));
            break;
        }
        before = at;
        gap_before = gap;
    }

    vec2 uv = map_uv(origin + heading * max(depth, 0.0));
    vec4 lighting = textureLod(light, uv, 0.0);
    vec3 root = textureLod(surface, uv, 0.0).rgb;
    vec3 bank = root * root * daylight(map_normal(lighting), map_sun(lighting));
    bank = mix(bank, haze, haziness(depth));
    float solid = depth < 0.0 ? 0.0 : solidity(depth);
    colour = mix(heavens(normalize(vec3(view.x, rise, 1.0))), vec4(bank, 0.0), solid);
}
