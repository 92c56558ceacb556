// Reads the horizons and the heights. Writes each pixel's hit: a binary search finds the first
// block that reaches above the pixel, and a walk through that block finds the row.

#include "sweep.glsl"

uniform sampler2D horizons;

out int hit;

void main() {
    Column column = column_at(gl_FragCoord.x);
    float y = size.y - gl_FragCoord.y;
    int x = int(gl_FragCoord.x), blocks = textureSize(horizons, 0).y;

    int passed = 0;
    Horizon horizon = OPEN;
    for (int jump = 32; jump > 0; jump /= 2) {
        int probe = min(passed + jump, blocks);
        vec4 found = texelFetch(horizons, ivec2(x, probe - 1), 0);
        if (found.x < y) {
            passed = probe;
            horizon = Horizon(found.xy, found.zw);
        }
    }

    int step = passed * BLOCK, last = min(step + BLOCK, column.steps);
    Crossing under = cross_row(column, min(step, last)), over = under;
    while (horizon.top.x < y && step < last) {
        over = under;
        under = cross_row(column, ++step);
        climb(horizon, under);
    }
    hit = horizon.top.x < y ? pack_cover(horizon.top, y)
                            : pack_hit(column, over, under, horizon.edge, y);
}
