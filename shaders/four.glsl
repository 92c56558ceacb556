// For passes that draw four neighbouring pixels in each fragment, one to a channel.
//
// On llvmpipe much of a pixel's cost is paid per fragment, and work can be shared. The
// texture that comes out has the same bytes as the RGBA picture.

#include "hits.glsl"

uniform isampler2D hits;

const vec4 FROM_MIDDLE = vec4(-1.5, -0.5, 0.5, 1.5);

vec2 pixel_of(int i) { return gl_FragCoord.xy * vec2(4.0, 1.0) + vec2(i, 0); }

// `middle` and `pixel` are a place and a pixel's size, as shares of the picture.
ivec4 four_hits(vec2 middle, vec2 pixel) {
    vec4 x = middle.x + FROM_MIDDLE * pixel.x;
    return ivec4(texture(hits, vec2(x.x, middle.y)).r, texture(hits, vec2(x.y, middle.y)).r,
                 texture(hits, vec2(x.z, middle.y)).r, texture(hits, vec2(x.w, middle.y)).r);
}

// A smooth texture at the first and the last of the four.
vec4 at_first(sampler2D smooth_one, vec2 middle, vec2 pixel) {
    return texture(smooth_one, middle - vec2(1.5 * pixel.x, 0.0));
}

vec4 at_last(sampler2D smooth_one, vec2 middle, vec2 pixel) {
    return at_first(smooth_one, middle, -pixel);
}

vec4 four_ranges(ivec4 hit) {
    return vec4(hit_range(hit.x), hit_range(hit.y), hit_range(hit.z), hit_range(hit.w));
}

// From levels between 0 and 256, which are rounded down.
int pack_levels(vec3 levels) {
    ivec3 bytes = ivec3(levels);
    return bytes.r | bytes.g << 8 | bytes.b << 16;
}
