// For passes that draw four neighbouring pixels in each fragment, one to a channel.
//
// On llvmpipe much of a pixel's cost is paid per fragment, and work can be shared. The
// texture that comes out has the same bytes as the RGBA picture.

const vec4 FROM_MIDDLE = vec4(-1.5, -0.5, 0.5, 1.5);

vec2 pixel_of(int i) { return gl_FragCoord.xy * vec2(4.0, 1.0) + vec2(i, 0); }

// From levels between 0 and 256, which are rounded down.
int pack_levels(vec3 levels) {
    ivec3 bytes = ivec3(levels);
    return bytes.r | bytes.g << 8 | bytes.b << 16;
}
