// The format of the `hits` texture: one integer for each pixel.
//
// The upper bits are the depth of the ground there, or 0 for sky. The lower 9 are set only just
// outside a silhouette: 7 for how much of the pixel the nearer ground covers, and 2 for the side on
// which that ground lies.

const float DEPTH_STEPS = 8192.0;
const int BELOW = 1, TO_THE_RIGHT = 2, TO_THE_LEFT = 3;

int pack_depth(float depth) { return int(depth * DEPTH_STEPS) << 9; }
float hit_depth(int hit) { return float(hit >> 9) / DEPTH_STEPS; }
float hit_cover(int hit) { return float((hit >> 2) & 127) / 127.0; }

// In pixels, towards the nearer ground.
vec2 hit_side(int hit) {
    int side = hit & 3;
    return vec2(float(side == TO_THE_RIGHT) - float(side == TO_THE_LEFT), float(side == BELOW));
}

// The depth, with the sky behind everything.
float hit_range(int hit) { return hit < 512 ? 1e4 : hit_depth(hit); }

// Ground dissolves into the backdrop from here on, so that nothing pops in.
const float DISSOLVE_FROM = 0.8 * float(DEPTH);

float solidity(float depth) { return 1.0 - smoothstep(DISSOLVE_FROM, float(DEPTH), depth); }
