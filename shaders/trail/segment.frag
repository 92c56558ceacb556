// Reads a segment and the hits. Writes how much of the pixel is covered by the trail (r), by the
// way still to go (g) and by a dark rim or shadow (a), and how near it lies to the trail (b).

#include "lib/hits.glsl"

in vec2 pixel;
flat in vec3 from, to, to_hits;
flat in vec3 pen;

out vec4 cover;

const float TRAVELLED = 0.0, TO_GO = 1.0;  // any other kind is a flight's shadow
const float BEHIND_HILLS = 0.3;

float ground_depth(vec2 at) {
    ivec2 last = textureSize(hits, 0).yx * ivec2(4, 1) - 1;
    return hit_depth(hit_at(clamp(ivec2(at), ivec2(0), last)));
}

void main() {
    vec2 run = to.xy - from.xy;
    float share = clamp(dot(pixel - from.xy, run) / max(dot(run, run), 1e-8), 0.0, 1.0);
    vec3 nearest = mix(from, to, share);
    float away = distance(pixel, nearest.xy);

    // The whole width goes by its middle, or the ground just before it would hide the lower half.
    // Far ground is drawn a little off its true height, so the test is lenient.
    vec2 middle = nearest.xy * to_hits.xy;
    float ground = max(ground_depth(middle), ground_depth(middle - vec2(0.0, 1.5)));
    float hidden = to_hits.z * (1.0 - smoothstep(0.95, 0.985, (ground + 1.0) * nearest.z));

    float open = 1.0 - hidden, strength = mix(1.0, BEHIND_HILLS, hidden), half_width = pen.y;
    if (pen.x == TRAVELLED) {
        float core = clamp(half_width + 0.5 - away, 0.0, 1.0);
        cover = vec4(strength * core, 0.0, open * (1.0 - away / (RIM * half_width + 1.0)), 0.0);
    } else {
        float line = clamp(0.5 * half_width + 0.5 - away, 0.0, 1.0);
        float rim = open * (1.0 - smoothstep(0.0, half_width + 1.0, away));
        cover = pen.x == TO_GO ? pen.z * vec4(0.0, strength * line, 0.0, rim) : vec4(0.0, 0.0, 0.0, rim);
    }
}
