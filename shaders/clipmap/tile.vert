// Reads a tile's level, column and row. Writes its square: in the atlas of the rings, or, for a
// STAGE above 0, in a batch of coarser squares. Vertices 6 to 11 repeat a ring's first row below its
// last, so that filtering wraps round.

uniform int side;
uniform vec2 target;

in ivec3 given_tile;
flat out ivec3 tile;
flat out ivec2 in_batch;  // which square
flat out int across;      // tiles in a ring
out vec2 in_tile;

void main() {
    tile = given_tile;
    across = side / TILE;
    in_batch = ivec2(gl_InstanceID % BATCH, gl_InstanceID / BATCH);
    int id = gl_VertexID % 6;
    ivec2 corner = ivec2(id == 1 || id > 3, id == 2 || id == 3 || id == 5);
#if STAGE > 0
    ivec2 extent = ivec2((TILE >> STAGE) + 1), start = in_batch * extent;
#else
    ivec2 extent = ivec2(TILE), start = (tile.yz & (across - 1)) * TILE;
    if (gl_VertexID > 5) {
        extent.y = int(start.y == 0);
        start.y = side;
    }
    start.y += tile.x * (side + GUARD);
#endif
    in_tile = vec2(corner * extent);
    gl_Position = vec4(vec2(start + corner * extent) / target * 2.0 - 1.0, 0.0, 1.0);
}
