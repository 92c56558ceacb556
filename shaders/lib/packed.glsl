// For passes that draw a block of pixels in each fragment: two rows of four, one to a channel.
//
// On llvmpipe much of a pixel's cost is paid per fragment, and work can be shared. Side by side,
// the two outputs have the same bytes as the RGBA picture.

layout(location = 0) out ivec4 upper_row;
layout(location = 1) out ivec4 lower_row;

const vec4 FROM_MIDDLE = vec4(-1.5, -0.5, 0.5, 1.5);

vec2 pixel_of(int i, int row) { return gl_FragCoord.xy * vec2(4.0, 2.0) + vec2(i, row); }

// A row's first pixel, kept within the picture.
ivec2 start_of(int row) {
    return ivec2(4 * int(gl_FragCoord.x), min(2 * int(gl_FragCoord.y) + row, int(size.y) - 1));
}

// From levels between 0 and 256, which are rounded down.
void put(int i, int row, vec3 levels) {
    ivec3 bytes = ivec3(levels);
    int colour = bytes.r | bytes.g << 8 | bytes.b << 16;
    if (row == 0) upper_row[i] = colour;
    else lower_row[i] = colour;
}
