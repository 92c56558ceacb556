// What both ways of finding visibility share: how one column of pixels meets the rows of ground.
// Here y counts pixels up from the bottom edge.

#include "hits.glsl"
#include "lens.glsl"
#include "rows.glsl"

uniform sampler2D heights;
uniform int stride;  // 1 for every row, SPACING for the curves alone

const float NOWHERE = -1e9;

// Uniforms are copied here once: llvmpipe pays dearly for each read inside a loop.
struct Column {
    vec3 eye;
    float aside;    // sideways for each unit of depth
    float level;    // the y of the horizon
    float focal;
    float shear;
    int ring_row;
    int first_row;  // of step 0, which lies at or behind the camera
    int stride;
    int steps;
};

// Where a column meets a row.
struct Crossing {
    float depth;
    float height;  // above the eye
    vec2 line;     // y, and the row's slope across the picture
};

// The highest crossing so far, and the highest one that hides ground behind it: each as a `line`.
struct Horizon {
    vec2 top;
    vec2 edge;
};

const Horizon OPEN = Horizon(vec2(NOWHERE, 0.0), vec2(NOWHERE, 0.0));

Column left_edge() {
    vec3 foot = to_ray * vec3(0.0, size.y, 1.0);
    float focal = to_pixel[0].x;
    return Column(position, foot.x, -foot.y * focal, focal, -to_pixel[0].y / focal, ring_row,
                  -(pair_row % stride), stride, DEPTH / stride + 1);
}

Column moved(Column column, float pixels) {
    column.aside += pixels / column.focal;
    column.level += pixels * column.shear;
    return column;
}

Crossing cross_row(Column column, int index) {
    int row = column.first_row + index * column.stride;
    float depth = float(row) - column.eye.z;
    float x = column.eye.x + column.aside * depth;
    float left = floor(x);
    ivec2 texel = ivec2(int(left) & (SAMPLES - 1), (column.ring_row + row) & (RING - 1));
    vec2 pair = texelFetch(heights, texel, 0).rg;
    float between = x - left;
#if RETRO
    // The original's rule: a curve that is shrunk skips samples, and only a zoomed one interpolates.
    if (depth > column.focal) between = 0.0;
#endif
    float ground = mix(pair.x, pair.y, between);
    float height = max(ground, 0.0) - column.eye.y;
    float y = column.level + height * column.focal / max(depth, 1e-3);
#if RETRO
    // It used only the 256 samples around the craft.
    float from_craft = left - floor(column.eye.x);
    if (from_craft < -float(RETRO_WIDTH / 2) || from_craft >= float(RETRO_WIDTH / 2)) y = NOWHERE;
#endif
    return Crossing(depth, height, vec2(y, (ground > 0.0 ? pair.y - pair.x : 0.0) + column.shear));
}

void climb(inout Horizon horizon, Crossing crossing) {
    if (crossing.line.x > horizon.top.x) horizon.top = crossing.line;
    else horizon.edge = horizon.top;
}

// How a silhouette fades out above its y. A steep one does so over more of the column.
struct Fringe {
    float start;
    float fall;  // of its cover, for each pixel
    int side;
};

Fringe fringe_of(vec2 edge) {
    float steepness = abs(edge.y);
    int side = steepness <= 1.0 ? BELOW : edge.y > 0.0 ? TO_THE_RIGHT : TO_THE_LEFT;
    return Fringe(edge.x, 127.0 / max(steepness, 1.0), side);
}

// The low bits of a hit.
int pack_cover(Fringe fringe, float y) {
    float cover = 127.0 - (y - fringe.start) * fringe.fall;
    return cover >= 1.0 ? int(cover) << 2 | fringe.side : 0;
}

// The straight ground between two rows. Meeting that, and not the row, leaves no terraces.
struct Ramp {
    float vanishing;  // the y that it would reach at endless depth
    float reach;      // its depth at one pixel from there
    vec2 depths;
};

Ramp ramp_between(Column column, Crossing over, Crossing under) {
    float rise = under.height - over.height;
    // Curves alone hang like curtains.
    float nearest = column.stride == 1 ? over.depth : under.depth;
    return Ramp(column.level + rise * column.focal, (rise * over.depth - over.height) * column.focal,
                max(vec2(nearest, under.depth), 0.01));
}

int pack_hit(Ramp ramp, Fringe fringe, float y) {
    float depth = ramp.reach / max(ramp.vanishing - y, 1e-4);
    return pack_depth(clamp(depth, ramp.depths.x, ramp.depths.y)) | pack_cover(fringe, y);
}
