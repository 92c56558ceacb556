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

Column column_at(float x) {
    vec3 foot = to_ray * vec3(x, size.y, 1.0);
    float focal = to_pixel[0].x;
    return Column(position, foot.x, -foot.y * focal, focal, -to_pixel[0].y / focal, ring_row,
                  -(pair_row % stride), stride, DEPTH / stride + 1);
}

Crossing cross_row(Column column, int step) {
    int row = column.first_row + step * column.stride;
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

// The low bits of a hit at `y`, above a silhouette. A steep one fades out over more of the column.
int pack_cover(vec2 edge, float y) {
    float steepness = abs(edge.y);
    int cover = int(127.0 * (1.0 - (y - edge.x) / max(steepness, 1.0)));
    int side = steepness <= 1.0 ? BELOW : edge.y > 0.0 ? TO_THE_RIGHT : TO_THE_LEFT;
    return cover > 0 ? cover << 2 | side : 0;
}

// The hit for a pixel whose ray passes over one row and under the next.
int pack_hit(Column column, Crossing over, Crossing under, vec2 edge, float y) {
    float rise = (y - column.level) / column.focal;
    float above = rise * over.depth - over.height, below = under.height - rise * under.depth;
    // Interpolating between the rows leaves no terraces. Curves alone hang like curtains.
    float share = column.stride == 1 ? clamp(above / max(above + below, 1e-6), 0.0, 1.0) : 1.0;
    return pack_depth(max(mix(over.depth, under.depth, share), 0.01)) | pack_cover(edge, y);
}
