// Reads the rock's maps. Writes layered, lit rock inside the planet's triangles.

#include "orbit/lib/stone.glsl"

in vec2 point;
out vec4 colour;

void main() {
    colour = vec4(stone(point, 0.0), 1.0);
}
