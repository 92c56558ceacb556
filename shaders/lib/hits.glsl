// The format of the `hits` texture: one integer for each pixel, and four of a row to a texel.
// The texture lies on its side, so that a block of pixels is close together in memory: llvmpipe
// otherwise spends a tenth of its time waiting for these.
//
// The upper bits are those of a float, 1 / depth, which is 0 for the sky. The lower 8 are set only
// on a silhouette: 6 for how much of the pixel a nearer ground covers, and 2 for the side on which
// that ground lies.

uniform isampler2D hits;

const int BELOW = 0, TO_THE_RIGHT = 1, TO_THE_LEFT = 2, ABOVE = 3;
const float SKY_DEPTH = 1e6;

// llvmpipe is slower at texelFetch.
ivec4 four_hits(ivec2 pixel) {
    return textureLod(hits, (vec2(pixel.y, pixel.x >> 2) + 0.5) * (1.0 / vec2(textureSize(hits, 0))), 0.0);
}

int hit_at(ivec2 pixel) {
    ivec4 four = four_hits(pixel);
    ivec2 two = (pixel.x & 2) == 0 ? four.xy : four.zw;
    return (pixel.x & 1) == 0 ? two.x : two.y;
}

bool is_sky(int hit) { return hit < 256; }
float hit_depth(int hit) { return 1.0 / max(intBitsToFloat(hit & ~255), 1.0 / SKY_DEPTH); }
vec4 hit_depths(ivec4 hit) { return 1.0 / max(intBitsToFloat(hit & ~255), 1.0 / SKY_DEPTH); }
float hit_cover(int hit) { return float((hit >> 2) & 63) / 63.0; }

// In pixels, towards the nearer ground.
ivec2 hit_side(int hit) {
    int side = hit & 3;
    return ivec2(int(side == TO_THE_RIGHT) - int(side == TO_THE_LEFT), int(side == BELOW) - int(side == ABOVE));
}
