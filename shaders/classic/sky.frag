// Writes the black above the inter-curves.

#include "lib/packed.glsl"

void main() { row_0 = row_1 = row_2 = row_3 = ivec4(0); }
