// Reads the `relief` air map. Blends the atmosphere and the caves' back walls over the stars.

#include "orbit/lib/strata.glsl"

uniform sampler2D relief;  // layer, back wall, shadow on it, depth

in vec2 offset;
out vec4 colour;

void main() {
    vec4 map = texture(relief, relief_uv(offset));
    float radius = max(length(offset), 1e-4);
    float day = smoothstep(-1.1, 0.9, dot(offset / radius, SUN));

    float thickness = 1.0 - smoothstep(0.92, RELIEF_EXTENT, radius);
    thickness *= thickness;
    float rim = (radius - 1.3) * (radius > 1.3 ? 55.0 : 14.0);
    vec3 haze = mix(air * vec3(0.45, 0.5, 0.9), air, day);
    haze *= 0.55 * thickness + 0.22 * exp(-rim * rim);
    haze += (0.2 * thickness * thickness + 0.15 * map.w) * day * mix(air, vec3(1.0), 0.6);
    haze *= 0.4 + 0.6 * day;

    float unshadowed = 1.0 - smoothstep(0.1, 1.05, map.z);
    vec3 wall = (0.24 * strata(map.x) + vec3(0.0, 0.01, 0.06)) * (0.1 + 0.9 * unshadowed);

    // Daylight dies away down a cave's mouth, and the stars go out before it does.
    float walled = smoothstep(0.5, 1.0, map.y) * smoothstep(0.35, 0.7, map.w);
    haze *= 1.0 - smoothstep(0.3, 1.0, map.y) * smoothstep(0.3, 0.92, map.w);
    colour = vec4(haze + wall * walled, max(min(thickness * 1.8, 1.0), walled));
}
