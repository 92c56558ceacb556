// Upright strips over the picture's ground, over all its sky, or over the sky that the strips of
// ground leave. llvmpipe runs both sides of a branch, so this is how a pixel is spared the
// other's shader.

#include "lens.glsl"

uniform sampler2D skyline;

// The row of pixels at which a strip stops.
float strip_border(int left) {
    float highest = 0.0, lowest = size.y;
    for (int x = max(left - OVERLAP, 0); x < min(left + STRIP + OVERLAP, int(size.x)); x++) {
        vec2 line = texelFetch(skyline, ivec2(x, 0), 0).xy;
        highest = max(highest, line.x);
        lowest = min(lowest, line.y);
    }
    float y = COVER == SKY ? lowest - float(OVERLAP) : highest + float(OVERLAP);
    return clamp(ceil(size.y - y), 0.0, size.y);
}

// Sets gl_Position and returns the corner in pixels.
vec2 corner_pixel() {
    int left = gl_VertexID / 6 * STRIP, corner = gl_VertexID % 6;
    bool right = corner == 1 || corner > 3, lower = corner == 2 || corner == 3 || corner == 5;
    vec2 whole = vec2(FOURS == 1 ? 4.0 * ceil(size.x / 4.0) : size.x, size.y);
    vec2 pixel = vec2(min(float(left + (right ? STRIP : 0)), whole.x), lower ? size.y : 0.0);
    if (lower != (COVER == GROUND)) pixel.y = strip_border(left);
    gl_Position = vec4(pixel / whole * 2.0 - 1.0, 0.0, 1.0);
    return pixel;
}
