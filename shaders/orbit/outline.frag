// Reads the rock's maps. Blends a lit edge along the outline, which hides the triangles' steps.

#include "orbit/lib/stone.glsl"

uniform float half_width;

in vec2 point;
in float across;
out vec4 colour;

void main() {
    colour = vec4(min(stone(point, 1.0), 1.0), 1.0) * stroke(across, half_width);
}
