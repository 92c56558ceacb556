// Reads four segments of a curve, as flyby/render/classic/curves.py lays them out. Writes a box
// round them, which is what a line costs on llvmpipe.

#include "classic/fade.glsl"

uniform vec3 phosphor;
uniform float pen;   // 1 at 1280 pixels across
uniform float bold;  // the depth at which a line is half as wide as at the eye

in vec4 start, xs, ys, clearances, wet, seen;

flat out vec4 first, ends_x, ends_y, ends_clear, on_water;
flat out vec3 beam;  // the core's half width, the glow's radius, and the last point's depth
flat out vec4 ink;   // colour and brightness

void main() {
    hand_on();
    first = start;
    ends_x = xs;
    ends_y = ys;
    ends_clear = clearances;
    on_water = wet;
    float near = 1.0 / (1.0 + (start.w + seen.x) / (2.0 * bold));
    beam = vec3(pen * (0.38 + near), pen * (0.3 + 8.0 * near) + 1.0, seen.x);
    ink = vec4(phosphor, seen.z * depth_fade(seen.y / reach));

    // The box lies along the chord, and is as much wider and longer as the points stray from it.
    vec2 along = normalize(vec2(xs.w, ys.w) - start.xy + 1e-4), across = vec2(along.y, -along.x);
    along *= (gl_VertexID & 1) == 1 ? 1.0 : -1.0;
    across *= gl_VertexID > 1 ? 1.0 : -1.0;
    vec2 stray = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 point = vec2(xs[i], ys[i]) - start.xy;
        stray = max(stray, vec2(dot(point, along), dot(point, across)));
    }
    vec2 pixel = start.xy + along * (stray.x + 0.6 * beam.y) + across * (stray.y + beam.y);
    gl_Position = vec4(pixel / size * 2.0 - 1.0, 0.0, 1.0);
}
