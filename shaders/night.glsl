// Stars and a ringed planet, in display colours.

#include "hash.glsl"
#include "scene.glsl"

float stars(vec2 ray) {
    const float CELLS = 46.0;
    vec2 place = ray * CELLS;
    vec3 star = random3(ivec2(floor(place)), int(drift.z * 4096.0));
    // A star is never narrower than a pixel, or it would flicker as the craft turns.
    float width = max(eye.w * 0.8, 0.0007) * CELLS;
    vec2 off = (fract(place) - 0.15 - 0.7 * star.xy) / width;
    float bright = star.z * star.z;
    return bright * bright * bright * exp2(-dot(off, off)) * min(0.0009 / eye.w, 1.1);
}

// Multiplied by its alpha. The planet stands where the light comes from.
vec4 ringed_planet(vec2 ray) {
    const float RADIUS = 0.058;
    vec2 off = mat2(0.94, -0.34, 0.34, 0.94) * (ray - sun.xy / sun.z) / RADIUS;
    float pixel = eye.w / RADIUS, from_centre = length(off);

    float globe = clamp((1.0 - from_centre) / pixel + 0.5, 0.0, 1.0);
    vec3 normal = vec3(off, sqrt(max(1.0 - from_centre * from_centre, 0.0)));
    float latitude = off.y + 0.27 * normal.z;
    float belts = 0.5 + 0.3 * sin(latitude * 9.0) + 0.2 * sin(latitude * 23.0 + 1.0);
    float lit = 0.09 + 0.91 * smoothstep(-0.15, 0.85, dot(normal, vec3(-0.66, 0.3, 0.69)));
    vec4 planet = vec4(mix(vec3(0.72, 0.74, 0.84), vec3(0.95, 0.92, 0.86), belts) * lit, 1.0) * globe;

    vec2 in_plane = off * vec2(1.0, 3.7);
    float orbit = length(in_plane), blur = pixel * (1.0 + 2.7 * abs(in_plane.y) / max(orbit, 0.1));
    float ring = clamp(min(orbit - 1.35, 2.25 - orbit) / blur + 0.5, 0.0, 1.0)
        * smoothstep(0.0, 0.03 + blur, abs(orbit - 1.9)) * (0.62 + 0.14 * sin(orbit * 13.0));
    ring *= off.y > 0.0 ? 1.0 - globe : 1.0;
    return mix(planet, vec4(0.86, 0.85, 0.84, 1.0), ring);
}
