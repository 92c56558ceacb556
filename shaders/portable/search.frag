// Reads the horizons, the projected rows and the heights. Writes each pixel's hit: a binary search
// finds the first block that reaches above the pixel, and a walk through that block finds the row.

#include "sweep.glsl"

uniform sampler2D horizons, projected;

flat in vec4 eye_and_height, optics;
flat in ivec4 rows;
flat in vec2 table;

out int hit;

// Of this column's first few blocks.
vec4 horizon_of(int blocks) {
    return textureLod(horizons, vec2(gl_FragCoord.x, float(blocks) - 0.5) / table, 0.0);
}

int search(int passed, int jump, float y) {
    int probe = min(passed + jump, int(table.y));
    return horizon_of(probe).x < y ? probe : passed;
}

void main() {
    Column column = moved(Column(eye_and_height.xyz, optics.x, optics.y, optics.z, optics.w,
                                 rows.x, rows.y, rows.z, rows.w), gl_FragCoord.x);
    float y = eye_and_height.w - gl_FragCoord.y;

    int passed = 0;
    for (int halving = 0; halving < 6; halving++) passed = search(passed, 32 >> halving, y);
    vec4 found = passed > 0 ? horizon_of(passed) : OPEN.top.xyxy;
    Horizon horizon = Horizon(found.xy, found.zw);

    // This is `climb` over the block's rows, by their y alone. Only three are then looked up whole.
    int index = passed * BLOCK, top_step = 0, edge_step = 0;
    float top = horizon.top.x;
    for (int quad = 0; quad < BLOCK / 4; quad++) {
        vec2 uv = vec2(gl_FragCoord.x, float(passed) + (float(4 * quad) + 2.0) / float(BLOCK));
        vec4 ys = textureLod(projected, uv / table, 0.0);
        for (int i = 0; i < 4; i++) {
            bool walking = top < y, rises = walking && ys[i] > top;
            index += int(walking);
            edge_step = walking && !rises ? (top_step > 0 ? top_step : -1) : edge_step;
            top_step = rises ? index : top_step;
            top = rises ? ys[i] : top;
        }
    }
    vec2 edge = edge_step > 0 ? cross_row(column, edge_step).line
        : edge_step < 0 ? horizon.top : horizon.edge;
    Ramp ramp = ramp_between(column, cross_row(column, index - 1), cross_row(column, index));
    bool sky = passed == int(table.y);
    Fringe fringe = fringe_of(sky ? horizon.top : edge);
    hit = sky ? pack_cover(fringe, y) : pack_hit(ramp, fringe, y);
}
