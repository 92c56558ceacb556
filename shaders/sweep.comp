// Reads the heights. Writes each pixel's hit, and for each column the y of the skyline, the y up to
// which the ground is opaque, and the y above which no water shows. One invocation walks one column
// from near to far.

#include "sweep.glsl"

layout(local_size_x = GROUP) in;
layout(r32i, binding = 0) writeonly uniform iimage2D hits_out;
layout(rgba32f, binding = 1) writeonly uniform image2D skyline_out;

// Rows for each filling of pixels. llvmpipe runs a loop once even when it has nothing to do.
const int BATCH = 3;
const float SHORE = 0.1;  // ground this low may be drawn as water

void main() {
    int x = int(gl_GlobalInvocationID.x);
    if (x >= int(size.x)) return;
    Column column = moved(left_edge(), float(x) + 0.5);
    float height = size.y;
    float headroom = (summit - column.eye.y) * column.focal;
    float far_limit = column.level + headroom / float(DEPTH + SPACING);

    Horizon horizon = OPEN;
    Crossing under = cross_row(column, 0);
    float y = 0.5, opaque = NOWHERE, water = NOWHERE;
    for (int index = 1; index <= column.steps; index += BATCH) {
        Ramp ramps[BATCH];
        Fringe fringes[BATCH];
        float tops[BATCH], before = horizon.top.x, lowest = under.height;
        for (int i = 0; i < BATCH; i++) {
            Crossing over = under;
            under = cross_row(column, min(index + i, column.steps));
            climb(horizon, under);
            ramps[i] = ramp_between(column, over, under);
            fringes[i] = fringe_of(horizon.edge);
            tops[i] = horizon.top.x;
            lowest = min(lowest, under.height);
        }
        if (lowest < SHORE - column.eye.y && horizon.top.x > before) water = horizon.top.x;
        for (float top = min(horizon.top.x, height); y <= top; y++) {
            Ramp ramp = ramps[0];
            Fringe fringe = fringes[0];
            for (int i = 1; i < BATCH; i++) {
                if (y > tops[i - 1]) {
                    ramp = ramps[i];
                    fringe = fringes[i];
                }
            }
            imageStore(hits_out, ivec2(x, int(height - y)), ivec4(pack_hit(ramp, fringe, y)));
        }
        if (under.depth < DISSOLVE_FROM) opaque = horizon.top.x;
        // Stop once not even the highest ground could still show.
        float limit = max(column.level + headroom / max(under.depth, 1e-3), far_limit);
        if (horizon.top.x > min(limit, height)) break;
    }

    // The sky is already clear, but for the fringe along the skyline.
    Fringe fringe = fringe_of(horizon.top);
    for (float top = min(fringe.start + 127.0 / fringe.fall, height); y < top; y++) {
        imageStore(hits_out, ivec2(x, int(height - y)), ivec4(pack_cover(fringe, y)));
    }
    imageStore(skyline_out, ivec2(x, 0), vec4(horizon.top.x, opaque, water, 0.0));
}
