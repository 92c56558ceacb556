// Reads `clock`. Gives the coverage of the four turning arcs around whatever is selected.

#include "orbit/lib/plane.glsl"

uniform float clock;

// All lengths are in pixels.
float reticle(vec2 pixel, float radius, float half_width) {
    float angle = atan(pixel.y, pixel.x + 1e-6) + 0.7 * clock;
    float from_arc_middle = (fract(angle / 1.5707963) - 0.5) * 1.5707963 * radius;
    return stroke(length(pixel) - radius, half_width) * stroke(from_arc_middle, 0.48 * radius);
}
