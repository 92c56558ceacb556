// Finds a place in the scroller's maps. `shape` has a layer for each level of detail. `lit` is drawn
// into, so its levels lie one below the other.

#include "lib/texels.glsl"

#ifndef WITH_FAR
#define WITH_FAR 1  // 0 where all that is seen lies on the first level
#endif

uniform sampler2DArray shape;
uniform sampler2D lit;

// Where a point lies in the maps: on a level, and part of the way to the next.
struct Spot {
    vec2 place;   // as a share of the level's ring
    float level;
    float coarser;
    float step;   // between the level's samples
};

// `offset` is from the eye, and `range` its length.
Spot spot_at(vec2 offset, float range) {
    // A float's exponent is the level, and its mantissa how far through that level the point is.
    float far = clamp(range * (1.0 / sharp_reach), 0.5, map_reach);
    int exponent = floatBitsToInt(far) >> 23;
    float level = float(exponent - 126), fine = intBitsToFloat((253 - exponent) << 23);
    float coarser = max((far * fine - MORPH_FROM) * (1.0 / (1.0 - MORPH_FROM)), 0.0);
    return Spot((eye.xz + offset) * (fine * (1.0 / ring_side)), level, 2.0 * far < map_reach ? coarser : 0.0,
                intBitsToFloat((exponent + 1) << 23));
}

// For ground that is seen. Filtering would show what lies just behind a crest, as a broken line along
// it, so the maps are read up to a sample nearer.
Spot seen_at(vec2 offset, float range) {
    offset *= 1.0 - 0.9 / sharp_reach;
    return WITH_FAR == 1 ? spot_at(offset, range) : Spot((eye.xz + offset) * (1.0 / ring_side), 0.0, 0.0, 1.0);
}

// `up` is 0 for the spot's level, and 1 for the next.
vec4 shape_on(Spot spot, float up) {
    return textureLod(shape, vec3(spot.place * (1.0 - 0.5 * up) + 0.5 / ring_side, spot.level + up), 0.0);
}

vec4 lit_on(Spot spot, float up) {
    vec2 place = spot.place * (1.0 - 0.5 * up);
    float down = fract(place.y) * lit_rows.x + (spot.level + up) * lit_rows.y + lit_rows.z;
    return textureLod(lit, vec2(place.x + 0.5 / ring_side, down), 0.0);
}

vec4 shape_at(Spot spot) { return WITH_FAR == 1 ? mix(shape_on(spot, 0.0), shape_on(spot, 1.0), spot.coarser) : shape_on(spot, 0.0); }
vec4 lit_at(Spot spot) { return WITH_FAR == 1 ? mix(lit_on(spot, 0.0), lit_on(spot, 1.0), spot.coarser) : lit_on(spot, 0.0); }
