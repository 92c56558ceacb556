// Reads the hits, the backdrop and a moon's looks. Writes it and its ring, multiplied by their alpha.

#include "heavens/behind.glsl"
#include "lib/hash.glsl"

uniform vec3 colour;
uniform float belts, ring, tilt, phase, darkness;
uniform int salt;

in vec2 off;
in float rise;
flat in float blur;
out vec4 shown;

// Dark seas and bright-rimmed craters. llvmpipe runs both sides of a branch, but not an empty loop.
float cratered(vec3 normal) {
    float shade = 1.0;
    for (int index = 0; index < (belts > 0.5 ? 0 : 40); index++) {
        vec3 chance = random3(ivec2(index, int(1e3 * tilt)), salt);
        float radius = 0.55 / (1.0 + 0.2 * float(index));
        float away = distance(normal, normalize(chance - vec3(0.5, 0.5, -0.02))) / radius;
        shade *= 1.0 - 0.12 * (1.0 - smoothstep(0.5, 1.0, away));
        shade += index > 8 ? 0.07 * (1.0 - smoothstep(0.0, 0.25, abs(away - 1.0))) : 0.0;
    }
    return shade;
}

void main() {
    vec2 at = mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt)) * off;
    float from_centre = length(at), globe = clamp((1.0 - from_centre) / blur + 0.5, 0.0, 1.0);
    vec3 normal = vec3(at, sqrt(max(1.0 - from_centre * from_centre, 0.0)));
    float latitude = at.y + max(ring, 0.2) * normal.z + 0.012 * sin(7.0 * at.x + 20.0 * at.y);
    float stripes = 0.5 + 0.3 * sin(latitude * 9.0 + 9.0 * phase) + 0.2 * sin(latitude * 23.0 + 1.0);
    vec3 surface = belts > 0.5 ? mix(0.8 * colour * colour, colour, stripes) : colour * cratered(normal);
    float lit = 0.05 + 0.95 * smoothstep(-0.15, 0.7, dot(normal, vec3(0.95 * sin(phase), 0.3, 0.95 * cos(phase))));
    vec4 body = vec4(surface * lit, 1.0) * globe;

    vec2 in_plane = at * vec2(1.0, 1.0 / max(ring, 0.01));
    float orbit = length(in_plane), soft = blur * (1.0 + abs(in_plane.y) / max(orbit * ring, 0.01));
    float band = clamp(min(orbit - 1.35, 2.25 - orbit) / soft + 0.5, 0.0, 1.0) * step(0.01, ring)
        * smoothstep(0.0, 0.03 + soft, abs(orbit - 1.9)) * (0.62 + 0.14 * sin(orbit * 13.0));
    body = mix(body, vec4(0.45 + 0.42 * colour, 1.0), band * (at.y > 0.0 ? 1.0 - globe : 1.0));

    // The air is in front of it, so its dark side is the sky's colour, but hides the stars.
    vec2 open = unhidden();
    float seen = open.x * mix(open.y * open.y, open.y, 0.5) * min(1.6 * darkness, 1.0) * smoothstep(0.0, 0.04, rise);
    vec3 own = body.rgb / max(body.a, 1e-3);
    shown = vec4(sky_with(2.2 * own * own * own), 1.0) * (body.a * seen);
}
