// Reads the `relief` rock map. Gives the lit colour of the rock at a point of the plane.

#include "orbit/lib/strata.glsl"

uniform sampler2D relief;  // layer, soil, facing the sun, depth

// How much lighter or darker a scattered pebble makes the rock. `point` counts in cells.
float pebbles(vec2 point, float pixels_per_cell) {
    float chance = hashed(ivec3(floor(point), salt + 1));
    vec3 own = fract(chance * vec3(31.0, 257.0, 2049.0));
    vec2 from_middle = fract(point) - 0.3 - 0.4 * own.xy;
    float radius = 0.07 + 0.15 * own.z;
    float inside = stroke(length(from_middle) * pixels_per_cell, radius * pixels_per_cell);
    return step(chance, 0.2) * inside * (0.08 + 0.2 * dot(from_middle, SUN) / radius);
}

// `skin` is 1 on the outline itself, which catches more light.
vec3 stone(vec2 point, float skin) {
    vec4 map = texture(relief, relief_uv(point));
    float radius = max(length(point), 1e-4);
    float coarse = grain(mat2(56.0, 42.0, -42.0, 56.0) * point, salt) - 0.5;
    float fine = (grain(point * 330.0, salt) - 0.5) * smoothstep(350.0, 1200.0, scale);
    float buried = smoothstep(0.55, 1.0, map.w);

    vec3 surface = strata(map.x + 0.002 * coarse + 0.001 * fine);
    surface *= 1.0 + 0.08 * coarse + 0.09 * fine
             + pebbles(point * 45.0 + 0.3 * vec2(coarse, 0.4 * fine), scale / 45.0);
    float soil = map.y + 0.12 * coarse + 0.07 * fine - 0.65 * smoothstep(0.52, 0.8, map.w);
    float soil_edge = 0.012 + 18.0 / scale;
    surface *= 1.0 - 0.3 * smoothstep(-0.1, 0.0, soil);
    vec3 topsoil = crust * (0.72 + 0.4 * max(soil, 0.0) + 0.1 * fine);
    surface = mix(surface, topsoil, smoothstep(-soil_edge, soil_edge, soil));

    float day = smoothstep(-1.2, 0.9, dot(point, SUN));
    float light = (0.7 + 0.4 * day) * (1.0 - 0.25 * buried);
    light *= 0.55 + 0.45 * smoothstep(0.15, 0.9, radius);
    light *= 1.0 + 0.42 * map.z + (0.3 + 0.7 * buried + 0.4 * map.w) * skin;
    light /= 1.0 + 0.45 * max(light - 0.9, 0.0);  // keeps sunlit crust from burning out
    vec3 lit = surface * light * mix(vec3(0.78, 0.85, 1.15), vec3(1.05, 1.0, 0.95), day);

    float heat = max(1.0 - mix(radius, map.x, smoothstep(0.0, 0.3, radius)) / 0.5, 0.0);
    heat *= heat;
    // Embers are redder than the heart.
    vec3 glow = mix(core * core, core, heat) * heat * (0.6 + 1.3 * surface.g + 0.6 * map.z);
    return lit + glow + 0.5 * heat * heat * heat;
}
