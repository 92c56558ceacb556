// Reads the heights and the hits. Writes a box round every four segments of the 10 curves.

#include "hits.glsl"
#include "lens.glsl"
#include "lines/fade.glsl"
#include "rows.glsl"

uniform sampler2D heights;
uniform isampler2D hits;
uniform int boxes;  // on the first curve; the nth has n times as many
uniform vec3 phosphor;
uniform float pen;  // 1 at 1280 pixels across

flat out vec4 start;  // in pixels: the first point, the x from each to the next; then the depth
flat out vec4 ends;   // the y at which each segment ends
flat out vec4 wet;    // 1 for each segment on water
flat out vec4 beam;   // the core's half width, the glow's radius, and one pixel in x and y
flat out vec4 ink;    // colour and brightness

float seen_above(vec2 pixel) {
    return hit_range(textureLod(hits, (pixel - vec2(0.0, 2.0)) / size, 0.0).r);
}

void main() {
    int box = gl_VertexID / 6, corner = gl_VertexID % 6;
    int curve = int(0.5 + sqrt(0.26 + 2.0 * float(box / boxes)));
    box -= boxes * curve * (curve - 1) / 2;
    int row = curve * SPACING - pair_row;
    float depth = max(float(row) - position.z, 0.05);

    float x = floor(position.x + to_ray[2].x * depth) + float(4 * box - 2);
    float height[5];
    for (int i = 0; i < 5; i++) {
        ivec2 texel = ivec2((int(x) + i) & (SAMPLES - 1), (ring_row + row) & (RING - 1));
        height[i] = max(texelFetch(heights, texel, 0).r, 0.0);
    }
    vec4 later = vec4(height[1], height[2], height[3], height[4]), count = vec4(1.0, 2.0, 3.0, 4.0);
    vec2 first = (to_pixel * vec3(vec2(x, height[0]) - position.xy, depth)).xy / depth;
    vec2 right = to_pixel[0].xy / depth;
    start = vec4(first, right.x, depth);
    ends = first.y + count * right.y - (later - height[0]) * right.x;
    wet = vec4(equal(later + vec4(height[0], later.xyz), vec4(0.0)));

    float near = 1.0 / (1.0 + depth / 110.0);
    beam = vec4(pen * (0.38 + near), pen * (0.3 + 8.0 * near) + 1.0, 1.0 / size);
    ink = vec4(phosphor, depth_fade(depth / float(CURVES * SPACING)));

    // The box lies along the chord, and is as much wider and longer as the points stray from it.
    vec2 along = normalize(vec2(4.0 * right.x, ends.w - first.y)), across = vec2(along.y, -along.x);
    bool last = corner == 1 || corner > 3, upper = corner == 2 || corner == 3 || corner == 5;
    along *= last ? 1.0 : -1.0;
    across *= upper ? 1.0 : -1.0;
    vec2 reach = vec2(0.0);
    float seen = seen_above(first);
    for (int i = 0; i < 4; i++) {
        vec2 point = vec2(count[i] * right.x, ends[i] - first.y);
        reach = max(reach, vec2(dot(point, along), dot(point, across)));
        seen = max(seen, seen_above(first + point));
    }
    vec2 pixel = first + along * (reach.x + 0.6 * beam.y) + across * (reach.y + beam.y);
    // Most far boxes are wholly hidden. Near ones are too large to tell by their points.
    bool hidden = right.x < 8.0 * pen && seen < depth - 30.0;
    gl_Position = hidden ? vec4(2.0, 2.0, 0.0, 1.0) : vec4(pixel / size * 2.0 - 1.0, 0.0, 1.0);
}
