// Reads the heights, and a patch's column, row and level. Writes its vertices, each morphed towards
// the next level by its distance.

#include "lib/project.glsl"

uniform sampler2DArray heights;
uniform float shape_reach;

in vec3 square;
centroid out float depth;

void main() {
    hand_on();
    ivec2 cell = ivec2(square.xy) * PATCH + ivec2(gl_VertexID % (PATCH + 1), gl_VertexID / (PATCH + 1));
    float step = float(1 << int(square.z));
    vec2 offset = vec2(cell) * step - eye.xz;
    float morph = (length(offset) / (shape_reach * step) - MORPH_FROM) / (1.0 - MORPH_FROM);
    vec2 height = texelFetch(heights, ivec3(cell & (int(ring_side) - 1), square.z), 0).rg;
    float ground = max(height.x + clamp(morph, 0.0, 1.0) * height.y, 0.0);
    gl_Position = projected(vec3(offset.x, ground - eye.y, offset.y), 0.01);
    depth = gl_Position.w;
}
