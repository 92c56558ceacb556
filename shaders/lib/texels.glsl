// What a texel of the maps holds, for one sample of ground.
//
// shape:  rg the normal; b the grain, from woods (0) to layers or ripples (1), or on water how rough
//         it is; a the height near the water line
// paint:  rgb the root of the colour; a the share of the sky in view
// lit:    rgb the root of the colour times the sky's light; a the root of the sun's over the sky's

const float SUN_RANGE = 3.0, SKY_RANGE = 1.35;

struct Shape {
    vec3 normal;
    float grain;  // -1 in woods, to 1 on layered or rippled ground. On water: 0 calm, 0.5 open, 1 white
    float shore;  // the height over the water, in samples of its level; only right near the water line
};

Shape read_shape(vec4 texel) {
    texel = texel * (255.0 / 127.0) - 127.5 / 127.0;
    float scale = 2.0 / (1.0 + dot(texel.xy, texel.xy));
    return Shape(vec3(texel.x * scale, scale - 1.0, texel.y * scale), texel.z, texel.w * SHORE_RANGE);
}

// What a surface sends back of the sky's light, and how much sunlight falls for each unit of that.
vec3 lit_colour(vec4 texel) { return texel.rgb * texel.rgb * SKY_RANGE; }
float lit_sun(vec4 texel) { return texel.a * texel.a * SUN_RANGE; }

// A texel of the skylines holds two, for the even bearing and the odd one either side of the light.
// Gives the slope up to the skyline, and a sample's length over the run to it.
vec2 read_skyline(vec4 both, float odd) {
    vec2 roots = both.xy * (1.0 - odd) + both.zw * odd, squares = roots * roots;
    return vec2((1.1 * squares.x - 0.1) / max(1.0 - squares.x, 1e-3), squares.y);
}
