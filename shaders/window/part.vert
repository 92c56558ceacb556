// Writes part of a window, whose first row is its lowest: two triangles that cover it all or, with
// TILE, a point of that many pixels for each tile. `uv` is for a picture whose first row is its top.

uniform float flip;  // 1 for a window, or -1 for a texture on its way there

#if TILE
in vec3 tile;  // its middle in the picture, from 0 to 1, and its strength
#endif

out vec2 uv;
flat out float strength;

void main() {
#if TILE
    uv = tile.xy;
    strength = tile.z;
    gl_PointSize = float(TILE);
#else
    int id = gl_VertexID;
    uv = vec2(id == 1 || id > 3, id == 2 || id == 3 || id == 5);
    strength = 1.0;
#endif
    gl_Position = vec4(uv.x * 2.0 - 1.0, flip * (1.0 - uv.y * 2.0), 0.0, 1.0);
}
