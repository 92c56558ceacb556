// The sky in a direction, with its clouds and the glow round the sun.

#include "air.glsl"

uniform sampler2DArray detail;

// rgb is linear light, and a is how much of what lies behind the clouds shows.
vec4 heavens(vec3 direction) {
    float rise = max(direction.y, 0.0), off_sun = max(1.0 - dot(direction, sun), 0.0);
    float glow = 0.30 / (1.0 + 420.0 * off_sun) + 0.075 / (1.0 + 22.0 * off_sun);
    vec3 sky = clear_sky(rise) + sunlight * glow * smoothstep(0.0, 0.1, rise);

    // The layer curves down with the planet, so clouds crowd at the horizon but stay whole.
    float reach = 0.19 / (rise + 0.14);
    vec2 place = direction.xz * reach + drift.xy;
    float blur = log2(max(eye.w * reach * float(DETAIL_SIZE) * (1.5 + 9.0 * reach), 1.0)) - 1.5;
    vec4 shape = textureLod(detail, vec3(place, CLOUDS), blur);
    vec2 sunward = normalize(sun.xz) * 0.006 - direction.xz * 0.009;
    float beside = textureLod(detail, vec3(place + sunward, CLOUDS), blur + 1.0).z;
    float gaps = 0.72 - 0.38 * weather.x;
    float thickness = max(shape.z - gaps, 0.0);
    float cover = smoothstep(0.0, 0.075, thickness) * smoothstep(0.02, 0.14, rise);
    float wisps = 0.3 * smoothstep(0.5, 0.95, shape.w) * smoothstep(0.03, 0.3, rise);

    float lit = clamp(0.62 + 4.5 * (shape.z - beside) - 1.7 * thickness, 0.0, 1.0);
    vec3 cloud = 0.8 * skylight + 0.12 * haze + sunlight * lit * (0.1 + 0.62 * sun.y + 2.2 * glow);
    sky = mix(sky, skylight + 0.35 * sunlight, wisps);
    return vec4(mix(sky, mix(haze, cloud, smoothstep(-0.1, 0.25, rise)), cover), 1.0 - cover);
}
