// Reads a site's `place`, `ink` and `radius`. Blends its mark: a ring, and a pointer to the ground.

#include "orbit/lib/reticle.glsl"

uniform vec2 place;
uniform float reach;
uniform vec3 ink;
uniform float radius;      // pixels
uniform float half_width;  // pixels
uniform float selected;    // 0 or 1
uniform float opacity;

in vec2 offset;
out vec4 colour;

void main() {
    vec2 pixel = offset * scale;
    float away = length(pixel);
    vec2 upright = seen_from(normalize(place), pixel);
    upright.x = abs(upright.x);
    float outside_pointer = max(dot(upright, vec2(0.866, -0.5)), upright.y) - 0.27 * radius;

    float ring = stroke(away - radius + half_width, half_width);
    float mark = max(ring, clamp(0.5 - outside_pointer, 0.0, 1.0));
    float orbit = radius + half_width * (7.0 + 0.8 * sin(3.0 * clock));
    float arcs = selected * reticle(pixel, orbit, 1.2 * half_width);
    float fade = 1.0 - smoothstep(0.6 * radius, reach * scale, away);
    // A small mark needs a backing to stand out; a large one would hide too much.
    float backing = min(16.0 * half_width / radius, 1.0);
    float shade = 0.6 * backing * stroke(away, radius + 1.5 * half_width);

    colour = vec4(ink * fade * fade * backing * (0.13 + 0.22 * selected), shade);
    colour = mix(colour, vec4(ink, 1.0), mark);
    colour = mix(colour, vec4(1.0), arcs) * opacity;
}
