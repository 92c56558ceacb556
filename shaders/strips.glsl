// Upright strips that cover only the ground or, with ABOVE, only where the sky shows. llvmpipe runs
// both sides of a branch, so this is how a pixel is spared the other's shader.

#include "lens.glsl"

uniform sampler2D skyline;

// Sets gl_Position and returns the corner in pixels.
vec2 strip_corner() {
    int left = gl_VertexID / 6 * STRIP, corner = gl_VertexID % 6;
    float highest = 0.0, lowest = size.y;
    for (int x = max(left - OVERLAP, 0); x < min(left + STRIP + OVERLAP, int(size.x)); x++) {
        vec2 line = texelFetch(skyline, ivec2(x, 0), 0).xy;
        highest = max(highest, line.x);
        lowest = min(lowest, line.y);
    }
    float border = ceil(size.y - (ABOVE == 1 ? lowest - float(OVERLAP) : highest + float(OVERLAP)));
    bool right = corner == 1 || corner > 3, at_border = corner == 2 || corner == 3 || corner == 5;
    vec2 pixel = vec2(min(float(left + (right ? STRIP : 0)), size.x),
                      at_border ? clamp(border, 0.0, size.y) : ABOVE == 1 ? 0.0 : size.y);
    gl_Position = vec4(pixel / size * 2.0 - 1.0, 0.0, 1.0);
    return pixel;
}
