// Reads the skyline and the camera. Writes strips over the ground, and hands on the leftmost column
// and the table's size, because llvmpipe reads uniforms slowly.

#include "strips.glsl"
#include "sweep.glsl"

uniform sampler2D horizons;

flat out vec4 eye_and_height, optics;
flat out ivec4 rows;
flat out vec2 table;

void main() {
    corner_pixel();
    Column column = left_edge();
    eye_and_height = vec4(column.eye, size.y);
    optics = vec4(column.aside, column.level, column.focal, column.shear);
    rows = ivec4(column.ring_row, column.first_row, column.stride, column.steps);
    table = vec2(textureSize(horizons, 0));
}
