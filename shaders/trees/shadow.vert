// Reads the trees. Writes, seen from above, a strip of ground away from the light for each.

#include "trees/shadows.glsl"
#include "trees/tree.glsl"

uniform float longest;

out vec2 off;

void main() {
    hand_on();
    read_tree();
    off = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    vec2 away = -normalize(light_from.xz + 1e-6);
    float width = 0.37 * stature;
    float reach_out = min(stature * length(light_from.xz) / max(light_from.y, 0.01), longest - 2.0 * width);
    vec2 place = away * (0.5 * reach_out + off.y * (0.45 * reach_out + width)) + vec2(away.y, -away.x) * off.x * width;
    gl_Position = vec4(on_shadow_map(foot.xz + place), 0.0, 1.0);
}
