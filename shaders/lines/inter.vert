// Reads the skyline. Writes strips over the ground, and hands on what inter.frag needs.

#include "rows.glsl"
#include "strips.glsl"

uniform vec3 phosphor;
uniform float pen;

out vec3 place;          // xy from 0 to 1 across the picture; z the ray's rise
flat out vec4 ink;       // the colour, and the pen's width
flat out vec4 measures;  // one pixel in x and y; how far past its curve, and how high, the eye is

void main() {
    vec2 pixel = strip_corner();
    place = vec3(pixel / size, (to_ray * vec3(pixel, 1.0)).y);
    ink = vec4(phosphor, pen);
    measures = vec4(1.0 / size, float(pair_row) + position.z, position.y);
}
