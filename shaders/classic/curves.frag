// Reads the hits, if OVER_GROUND. Writes four segments of a curve as a hot core in a glow, unless
// nearer curves or ground hide them.

#include "classic/fade.glsl"
#include "lib/hits.glsl"

flat in vec4 first, ends_x, ends_y, ends_clear, on_water, ink;
flat in vec3 beam;

out vec4 colour;

void main() {
    vec4 begins_x = vec4(first.x, ends_x.xyz), begins_y = vec4(first.y, ends_y.xyz);
    vec4 run = ends_x - begins_x, rise = ends_y - begins_y;
    vec4 x = gl_FragCoord.x - begins_x, y = gl_FragCoord.y - begins_y;
    vec4 along = clamp((x * run + y * rise) / (run * run + rise * rise + 1e-9), 0.0, 1.0);
    x -= along * run;
    y -= along * rise;
    vec4 squared = x * x + y * y;
    float least = min(min(squared.x, squared.y), min(squared.z, squared.w));
    vec4 nearest = step(squared, vec4(least));
    nearest /= dot(nearest, vec4(1.0));

    float shown = step(0.0, dot(nearest, mix(vec4(first.z, ends_clear.xyz), ends_clear, along)));
#if OVER_GROUND
    // A line lies on the ground, so ask whether a pixel just to either side sees at least as far.
    vec2 on_line = gl_FragCoord.xy - vec2(dot(nearest, x), dot(nearest, y));
    vec2 aside = normalize(vec2(dot(nearest, rise), -dot(nearest, run)) + 1e-6);
    float seen = max(hit_depth(hit_at(ivec2(clamp(on_line + aside, vec2(0.0), size - 1.0)))),
                     hit_depth(hit_at(ivec2(clamp(on_line - aside, vec2(0.0), size - 1.0)))));
    float depth = mix(first.w, beam.z, dot(nearest, along + vec4(0.0, 1.0, 2.0, 3.0)) / 4.0);
    shown *= clamp((seen - depth) / (2.0 + 0.002 * depth) + 1.5, 0.0, 1.0);
#endif

    float range = sqrt(least);
    float core = clamp(beam.x + 0.5 - range, 0.0, 1.0), glow = max(1.0 - range / beam.y, 0.0);
    vec3 phosphor = mix(ink.rgb, WATER, dot(nearest, on_water)), hot = mix(phosphor, vec3(1.0), 0.62 * ink.a * ink.a);
    colour = vec4(mix(phosphor * (0.75 * glow * glow), hot, core) * (ink.a * shown), 1.0);
}
