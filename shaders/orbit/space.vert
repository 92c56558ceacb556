// Reads the viewport. Writes a square over the picture, and where the nebula lies on it.

#include "orbit/lib/plane.glsl"

out vec2 uv;

void main() {
    vec2 corner = corner_of(gl_VertexID);
    uv = seen_from(up, 0.5 * corner * size) / length(size) + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
