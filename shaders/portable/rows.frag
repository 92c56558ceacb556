// Reads the heights. Writes, for each column, the y of four successive rows.

#include "sweep.glsl"

out vec4 ys;

void main() {
    Column column = moved(left_edge(), gl_FragCoord.x);
    for (int i = 0; i < 4; i++) {
        int index = 4 * int(gl_FragCoord.y) + i + 1;
        ys[i] = index <= column.steps ? cross_row(column, index).line.x : NOWHERE;
    }
}
