// Reads the camera. Writes strips over the picture, and hands on what inter.frag needs.

#include "strips.glsl"
#include "rows.glsl"

uniform vec3 phosphor;
uniform float pen;

out vec3 place;          // xy from 0 to 1 across the picture; z the ray's rise
flat out vec4 ink;       // the colour, and the pen's width
flat out vec4 measures;  // one pixel in x and y; how far past its curve, and how high, the eye is
flat out float shear;    // the change in rise from one pixel to the next

void main() {
    vec2 pixel = corner_pixel();
    place = vec3(pixel / size, (to_ray * vec3(pixel, 1.0)).y);
    ink = vec4(phosphor, pen);
    measures = vec4(1.0 / size, float(pair_row) + position.z, position.y);
    shear = to_ray[0].y;
}
