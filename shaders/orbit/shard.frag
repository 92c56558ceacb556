// Reads the rock's maps and a shard's heat. Writes its rock, glowing along the breaks.

#include "orbit/lib/stone.glsl"

in vec2 point;
in vec3 inside;
flat in float heat, loose;
out vec4 colour;

void main() {
    float edge = min(inside.x, min(inside.y, inside.z)), gap = edge * 240.0 / scale;
    float glow = heat * (0.12 + 1.1 / (1.0 + 0.6 * gap * gap) + 0.4 / (1.0 + 0.15 * gap));
    colour = vec4(stone(point, 0.0) * (1.0 - 0.5 * heat) + glow * mix(core * core, core, glow), 1.0);
    colour *= min(mix(1.0, 0.1 + 1.4 * edge, loose), 1.0);  // or its sides would be jagged
}
