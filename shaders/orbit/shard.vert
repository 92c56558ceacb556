// Reads each corner of the planet's triangles with its triangle, and the seconds since the `burst`.
// Writes the triangle thrown outward, tumbling and burning down to a cinder.

#include "orbit/lib/plane.glsl"
#include "lib/hash.glsl"

uniform float burst;
uniform float clock;

in vec2 first, second, third;
out vec2 point;
out vec3 inside;  // pixels from each side
flat out float heat, loose;

void main() {
    int corner = gl_VertexID % 3;
    vec3 own = random3(ivec2(gl_VertexID / 3, 0), 5);
    vec2 middle = (first + second + third) / 3.0;
    vec3 sides = vec3(distance(second, third), distance(first, third), distance(first, second));
    float longest = max(sides.x, max(sides.y, sides.z));
    point = corner == 0 ? first : corner == 1 ? second : third;

    // The cracks spread from the core before anything moves.
    float flown = max(burst - CRACKING - 0.12 * length(middle), 0.0);
    float gone = 1.0 - exp(-0.75 * flown);
    float burnt = smoothstep(0.3, 5.0, flown);
    float shrunk = mix(1.0, min(0.3 * inversesqrt(longest + 0.005), 2.0), burnt);
    float spin = (own.x - 0.5) * gone * (1.0 + 0.05 * clock) / (0.08 + 0.5 * longest);
    float drift = gone * ((own.z - 0.5) * 0.5 + 0.01 * clock);
    float thrown = gone * (0.1 + 0.9 * own.y * own.y + 0.25 / (0.2 + dot(middle, middle)));
    vec2 place = seen_from(vec2(sin(drift), cos(drift)), middle * (1.0 + thrown));
    gl_Position = to_clip(place + seen_from(vec2(sin(spin), cos(spin)), point - middle) * shrunk);

    vec2 a = second - first, b = third - first;
    inside = vec3(corner == 0, corner == 1, corner == 2);
    inside *= abs(a.x * b.y - a.y * b.x) / sides * shrunk * scale;
    loose = smoothstep(0.0, 0.25, flown);
    heat = smoothstep(0.0, 0.35, burst - 0.55 * length(middle));
    heat *= 0.2 * own.x * own.x + exp(-flown * (0.3 + 0.5 * own.x));
}
