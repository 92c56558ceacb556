// Upright strips that cover the picture between two borders, FROM above and TO below. llvmpipe runs
// both sides of a branch, so this is how a pixel is spared work that only other pixels need.

#include "lens.glsl"
#include "ripple.glsl"

uniform sampler2D skyline;

// The row of pixels at which a border crosses a strip.
float border_row(int border, int left) {
    if (border == TOP) return 0.0;
    if (border == BOTTOM) return size.y;
    vec2 reach = border == REFLECTED ? RIPPLE * MOST_TILT * size : vec2(0.0);
    int aside = OVERLAP + int(reach.x), right = min(left + STRIP + aside, int(size.x));
    float highest = -float(OVERLAP), lowest = size.y;
    for (int x = max(left - aside, 0); x < right; x++) {
        vec3 line = texelFetch(skyline, ivec2(x, 0), 0).xyz;
        highest = max(highest, border == SKYLINE ? line.x : min(line.z + reach.y, line.x));
        lowest = min(lowest, line.y);
    }
    if (border == WATERLINE || border == REFLECTED) {  // neither passes the horizon
        vec2 rise = to_ray[2].y + to_ray[0].y * vec2(left, right);
        highest = min(highest, size.y + min(rise.x, rise.y) / to_ray[1].y);
    }
    float y = border == OPAQUE ? lowest - float(OVERLAP) : highest + float(OVERLAP);
    return clamp(ceil(size.y - y), 0.0, size.y);
}

// Sets gl_Position and returns the corner in pixels.
vec2 corner_pixel() {
    int left = gl_VertexID / 6 * STRIP, corner = gl_VertexID % 6;
    bool right = corner == 1 || corner > 3, lower = corner == 2 || corner == 3 || corner == 5;
    vec2 whole = vec2(FOURS == 1 ? 4.0 * ceil(size.x / 4.0) : size.x, size.y);
    vec2 pixel = vec2(min(float(left + (right ? STRIP : 0)), whole.x),
                      border_row(lower ? TO : FROM, left));
    gl_Position = vec4(pixel / whole * 2.0 - 1.0, 0.0, 1.0);
    return pixel;
}
