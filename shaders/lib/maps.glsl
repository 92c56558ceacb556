// The scroller's maps: a layer for each level of detail, and a texel for each sample of ground.
//
// shape:  rg the normal; b the grain, from woods (0) to layers or ripples (1); a the height near
//         the water line
// lit:    rgb the root of the colour times the sky's light; a the root of the sun's over the sky's

uniform sampler2DArray shape, lit;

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
    float far = clamp(range / sharp_reach, 0.5, map_reach);
    int exponent = floatBitsToInt(far) >> 23;
    float level = float(exponent - 126), fine = intBitsToFloat((253 - exponent) << 23);
    float coarser = max((far * fine - MORPH_FROM) / (1.0 - MORPH_FROM), 0.0);
    return Spot((eye.xz + offset) * (fine / ring_side), level, 2.0 * far < map_reach ? coarser : 0.0,
                intBitsToFloat((exponent + 1) << 23));
}

vec4 on_level(sampler2DArray map, Spot spot, float up) {
    return textureLod(map, vec3(spot.place * (1.0 - 0.5 * up) + 0.5 / ring_side, spot.level + up), 0.0);
}

vec4 blended(sampler2DArray map, Spot spot) {
    return mix(on_level(map, spot, 0.0), on_level(map, spot, 1.0), spot.coarser);
}

struct Shape {
    vec3 normal;
    float grain;  // -1 in woods, to 1 on layered or rippled ground
    float shore;  // the height, in samples of its level; only right near the water line
};

Shape read_shape(vec4 texel) {
    texel = texel * (255.0 / 127.0) - 127.5 / 127.0;
    float scale = 2.0 / (1.0 + dot(texel.xy, texel.xy));
    return Shape(vec3(texel.x * scale, scale - 1.0, texel.y * scale), texel.z, texel.w * SHORE_RANGE);
}

// What a surface sends back of the sky's light, and how much sunlight falls for each unit of that.
vec3 lit_colour(vec4 texel) { return texel.rgb * texel.rgb * SKY_RANGE; }
float lit_sun(vec4 texel) { return texel.a * texel.a * SUN_RANGE; }
