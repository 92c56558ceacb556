// Reads the hits. Writes a segment of a curve as a hot core in a glow, unless ground hides it.

#include "hits.glsl"

uniform isampler2D hits;

flat in vec4 segment;
flat in vec4 beam;
flat in vec3 ink;
flat in vec2 pixel_size;

out vec4 colour;

void main() {
    vec2 off = gl_FragCoord.xy - segment.xy, way = segment.zw;
    vec2 nearest = way * clamp(dot(off, way) / dot(way, way), 0.0, 1.0);
    float range = distance(off, nearest);

    // A line lies on the ground, so ask whether the pixel just outside it sees at least as far.
    vec2 outside = segment.xy + nearest + normalize(vec2(way.y, -way.x));
    float seen = hit_range(texture(hits, outside * pixel_size).r);
    float shown = clamp((seen - beam.w) / 2.0 + 1.5, 0.0, 1.0);

    float core = clamp(beam.x + 0.5 - range, 0.0, 1.0), glow = max(1.0 - range / beam.y, 0.0);
    vec3 hot = mix(ink, vec3(1.0), 0.62 * beam.z * beam.z);
    colour = vec4(mix(ink * (0.5 * glow * glow), hot, core) * (beam.z * shown), 1.0);
}
