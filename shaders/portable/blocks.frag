// Reads the heights. Writes, for each column and block of rows, that block's own horizon.

#include "sweep.glsl"

out vec4 block;

void main() {
    Column column = moved(left_edge(), gl_FragCoord.x);
    int first = int(gl_FragCoord.y) * BLOCK;
    Horizon horizon = OPEN;
    // The block before ends on `first`. Taking that row again shows whether it is a silhouette.
    for (int index = max(first, 1); index <= min(first + BLOCK, column.steps); index++) {
        climb(horizon, cross_row(column, index));
    }
    block = vec4(horizon.top, horizon.edge);
}
