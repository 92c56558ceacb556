// Reads the heights, and a patch's column, row and level. Writes its vertices, each morphed towards
// the next level by its distance.

#include "lib/heights.glsl"
#include "lib/project.glsl"

uniform float shape_reach;

in vec3 square;
centroid out float depth;

const int TILE_BITS = int(log2(float(TILE)) + 0.5);

void main() {
    hand_on();
    ivec2 cell = ivec2(square.xy) * PATCH + ivec2(gl_VertexID % (PATCH + 1), gl_VertexID / (PATCH + 1));
    float step = float(1 << int(square.z));
    vec2 offset = vec2(cell) * step - eye.xz;
    float morph = (length(offset) / (shape_reach * step) - MORPH_FROM) / (1.0 - MORPH_FROM);
    // By the patch's own tile, whose apron holds its far edge: the next tile may not be loaded.
    ivec2 tile = (ivec2(square.xy) * PATCH) >> TILE_BITS, coarser = tile >> 1;
    int across = int(ring_side) / TILE;
    float own = texelFetch(heights, ivec3(height_texel(tile, across) + cell - tile * TILE, square.z), 0).r;
    ivec2 inside = cell - coarser * (2 * TILE), first = height_texel(coarser, across);
    float coarse = 0.0;  // not by filtering, whose rounding would open cracks between levels
    for (int corner = 0; corner < 4; corner++) {
        coarse += 0.25 * max(texelFetch(heights, ivec3(first + ((inside + ivec2(corner & 1, corner >> 1)) >> 1), square.z + 1.0), 0).r, sea);
    }
    float ground = mix(max(own, sea), coarse, clamp(morph, 0.0, 1.0));
    gl_Position = projected(vec3(offset.x, ground - eye.y, offset.y), 0.01);
    depth = gl_Position.w;
}
