// Reads the heights. Writes a box round each segment of the 10 curves.

#include "lens.glsl"
#include "lines/fade.glsl"
#include "rows.glsl"

uniform sampler2D heights;
uniform int segments;  // on the first curve; the nth has n times as many
uniform vec3 phosphor;
uniform float pen;     // 1 at 1280 pixels across

flat out vec4 segment;  // its start in pixels, and the way to its end
flat out vec4 beam;     // the core's half width, the glow's radius, brightness, depth
flat out vec3 ink;
flat out vec2 pixel_size;

const vec3 WATER = vec3(0.0, 0.85, 0.9);

void main() {
    int index = gl_VertexID / 6, corner = gl_VertexID % 6;
    int curve = int(0.5 + sqrt(0.25 + 2.0 * float(index / segments) + 0.01));
    index -= segments * curve * (curve - 1) / 2;
    int row = curve * SPACING - pair_row;
    float depth = max(float(row) - position.z, 0.05);

    float x = floor(position.x + to_ray[2].x * depth) + float(index - 1);
    ivec2 texel = ivec2(int(x) & (SAMPLES - 1), (ring_row + row) & (RING - 1));
    vec2 pair = max(texelFetch(heights, texel, 0).rg, 0.0);
    vec2 start = (to_pixel * vec3(vec2(x, pair.x) - position.xy, depth)).xy / depth;
    vec2 end = (to_pixel * vec3(vec2(x + 1.0, pair.y) - position.xy, depth)).xy / depth;

    float near = 1.0 / (1.0 + depth / 110.0);
    beam = vec4(pen * (0.38 + 1.0 * near), pen * (0.6 + 10.0 * near) + 1.0, depth_fade(depth), depth);
    segment = vec4(start, end - start);
    ink = pair.x + pair.y == 0.0 ? WATER : phosphor;
    pixel_size = 1.0 / size;

    vec2 along = normalize(end - start) * beam.y;
    bool last = corner == 1 || corner > 3, upper = corner == 2 || corner == 3 || corner == 5;
    vec2 pixel = (last ? end + along : start - along) + vec2(along.y, -along.x) * (upper ? 1.0 : -1.0);
    gl_Position = vec4(pixel / size * 2.0 - 1.0, 0.0, 1.0);
}
