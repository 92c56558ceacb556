// The sky in a direction, with its clouds and the glow round the sun.

#include "shaded/air.glsl"
#include "shaded/grain.glsl"

// How thick a cloud is where the cloud texture has this value. With no cover, there are none.
float cloudiness(float billows) {
    return max(billows - mix(1.1, 0.72 - 0.38 * cloud_cover, min(10.0 * cloud_cover, 1.0)), 0.0);
}

// rgb is linear light, and a is how much of what lies behind the clouds shows.
vec4 heavens(vec3 direction) {
    float rise = max(direction.y, 0.0), off_sun = max(1.0 - dot(direction, light_from), 0.0);
    float halo = 0.3 / (1.0 + 420.0 * off_sun), glow = halo + 0.075 / (1.0 + 22.0 * off_sun);
    float open = max(1.0 - 2.0 * veil, 0.0);
    vec3 clear = clear_sky(direction);
    vec3 sky = clear + sunlight * (halo * open * smoothstep(-0.02, 0.05, direction.y));

    // The layer curves down with the planet, so clouds crowd at the horizon but stay whole.
    float way = cloud_height / (rise + 0.14);
    vec2 place = direction.xz * way + cloud_origin;
    float blur = log2(pixel_angle * way * float(DETAIL_SIZE) * (1.5 + 1.7 / (rise + 0.14))) - 1.5;
    vec4 shape = textureLod(detail, vec3(place, CLOUDS), blur);
    float frayed = 0.16 * (textureLod(detail, vec3(5.0 * place, CLOUDS), blur + 2.3).z - 0.5);
    vec2 aside = light_from.xz * 0.007 - direction.xz * 0.009;
    float beside = textureLod(detail, vec3(place + aside, CLOUDS), max(blur, 0.0) + 1.0).z;
    float thickness = cloudiness(shape.z + frayed);
    float cover = smoothstep(0.0, 0.075, thickness) * smoothstep(0.005, 0.09, rise) * open;
    float wisps = smoothstep(0.5, 0.95, shape.w) * smoothstep(0.03, 0.3, rise) * open;

    // After sunset, the bright horizon still lights the clouds from below.
    vec3 afterglow = sunward * (0.5 * smoothstep(0.0, 0.06, -sun.y) / (1.0 + 2.0 * (1.0 - dot(direction, sun))));
    float lit_side = clamp(0.66 + 5.5 * (shape.z + 0.6 * frayed - beside) - 2.0 * thickness, 0.0, 1.0);
    vec3 light = sunlight * (0.15 + 0.72 * max(light_from.y, 0.0) + 2.2 * glow) + afterglow;
    vec3 cloud = (0.72 * skylight + 0.12 * horizon + light * lit_side) * cloud_tint;
    sky = mix(sky, (skylight + 0.35 * sunlight + afterglow) * cloud_tint, min(0.6 * cloud_cover, 0.3) * wisps);
    return vec4(mix(sky, mix(clear, cloud, smoothstep(-0.1, 0.25, rise)), cover), (1.0 - cover) * open);
}
