// For passes that draw a block of pixels in each fragment: four rows of four, one to a channel.
//
// On llvmpipe much of a pixel's cost is paid per fragment, and work can be shared. Side by side,
// the outputs have the same bytes as the RGBA picture.

#include "lib/place.glsl"

layout(location = 0) out ivec4 row_0;
layout(location = 1) out ivec4 row_1;
layout(location = 2) out ivec4 row_2;
layout(location = 3) out ivec4 row_3;

const vec4 FROM_MIDDLE = vec4(-1.5, -0.5, 0.5, 1.5);

// A row's first pixel, kept within the picture.
ivec2 start_of(int row) {
    return ivec2(4 * int(gl_FragCoord.x), min(4 * int(gl_FragCoord.y) + row, int(size.y) - 1));
}

// Ordered, from 0 to 1. It breaks up bands.
vec4 dither_of(int row) {
    return ((row == 0 ? vec4(0, 8, 2, 10) : row == 1 ? vec4(12, 4, 14, 6) : row == 2 ? vec4(3, 11, 1, 9) : vec4(15, 7, 13, 5)) + 0.5) / 16.0;
}

// From levels between 0 and 256, which are rounded down.
void put(int row, vec4 red, vec4 green, vec4 blue) {
    ivec4 four = ivec4(red) | ivec4(green) << 8 | ivec4(blue) << 16;
    if (row == 0) row_0 = four;
    else if (row == 1) row_1 = four;
    else if (row == 2) row_2 = four;
    else row_3 = four;
}
