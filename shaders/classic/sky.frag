// Writes the black above the inter-curves.

#include "lib/packed.glsl"

void main() { upper_row = lower_row = ivec4(0); }
