// Reads a segment's ends, six times over. Writes a thin rectangle around it, for a smooth line.

#include "orbit/lib/plane.glsl"

uniform float half_width;  // pixels

in vec4 ends;
out vec2 point;
out float across;  // pixels from the segment

void main() {
    vec2 corner = corner_of(gl_VertexID);
    vec2 along = normalize(ends.zw - ends.xy + 1e-12);
    across = corner.y * (half_width + 0.5);
    // Overlapping the neighbours a little closes the gaps at bends, once those can be seen.
    float overlap = 0.3 * smoothstep(2.0, 8.0, distance(ends.xy, ends.zw) * scale);
    point = corner.x < 0.0 ? ends.xy : ends.zw;
    point += (along * corner.x * overlap + vec2(-along.y, along.x) * across) / scale;
    gl_Position = to_clip(point);
}
