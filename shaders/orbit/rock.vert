// Reads the corners of the planet's triangles. Writes them in clip space.

#include "orbit/lib/plane.glsl"

in vec2 corner;
out vec2 point;

void main() {
    point = corner;
    gl_Position = to_clip(corner);
}
