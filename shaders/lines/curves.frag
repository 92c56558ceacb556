// Reads the hits. Writes four segments of a curve as a hot core in a glow, unless ground hides them.

#include "hits.glsl"
#include "lines/fade.glsl"

uniform isampler2D hits;

flat in vec4 start, ends, wet, beam, ink;

out vec4 colour;

void main() {
    vec4 begins = vec4(start.y, ends.xyz), rise = ends - begins;
    vec4 x = gl_FragCoord.x - start.x - start.z * vec4(0.0, 1.0, 2.0, 3.0), y = gl_FragCoord.y - begins;
    vec4 along = clamp((x * start.z + y * rise) / (start.z * start.z + rise * rise), 0.0, 1.0);
    x -= along * start.z;
    y -= along * rise;
    vec4 squared = x * x + y * y, nearest = vec4(x.x, y.x, rise.x, wet.x);
    float least = squared.x;
    for (int i = 1; i < 4; i++) {
        if (squared[i] < least) nearest = vec4(x[i], y[i], rise[i], wet[i]);
        least = min(least, squared[i]);
    }

    // A line lies on the ground, so ask whether the pixel just outside it sees at least as far.
    vec2 outside = gl_FragCoord.xy - nearest.xy + normalize(vec2(nearest.z, -start.z));
    float seen = hit_range(texture(hits, outside * beam.zw).r);
    float shown = clamp((seen - start.w) / 2.0 + 1.5, 0.0, 1.0);

    float range = sqrt(least);
    float core = clamp(beam.x + 0.5 - range, 0.0, 1.0), glow = max(1.0 - range / beam.y, 0.0);
    vec3 phosphor = mix(ink.rgb, WATER, nearest.w), hot = mix(phosphor, vec3(1.0), 0.62 * ink.a * ink.a);
    colour = vec4(mix(phosphor * (0.75 * glow * glow), hot, core) * (ink.a * shown), 1.0);
}
