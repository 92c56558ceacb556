// Reads a climate and `salt`. Blends one small, turning, lit planet onto the galaxy map.

#include "orbit/lib/reticle.glsl"
#include "orbit/lib/grain.glsl"
#include "orbit/lib/climate.glsl"

uniform int salt;
uniform float reach;
uniform float radius;      // map units
uniform float half_width;  // pixels
uniform float selected;    // 0 or 1
uniform float home;        // 1 for the planet that the ship is at
uniform float defended;    // 0 or 1
uniform float destroyed;   // 0 or 1

in vec2 offset;
out vec4 colour;

vec3 globe(vec3 normal) {
    // Stereographic, so that the ground crowds together toward the limb.
    vec2 ground = normal.xy / (1.0 + normal.z) * 3.4 + vec2(0.06 * clock, 0.0);
    float height = billows(ground, salt);
    vec3 surface = mix(dark_rock, pale_rock, smoothstep(0.25, 0.6, height));
    surface = mix(surface, crust, smoothstep(0.47, 0.55, height));
    float cloud = billows(ground * vec2(0.7, 2.2) + vec2(0.03 * clock, 0.0), salt + 9);
    surface = mix(surface, vec3(1.0), 0.55 * smoothstep(0.55, 0.8, cloud));

    float day = smoothstep(-0.2, 0.9, dot(normal, vec3(0.8 * SUN, 0.6)));
    float limb = (1.0 - normal.z) * (1.0 - normal.z);
    return surface * mix(vec3(0.07, 0.08, 0.17), vec3(1.05), day) + air * limb * (0.2 + 0.6 * day);
}

// Scattered chips of rock, the larger the nearer to where the planet was.
vec4 rubble(vec2 disc, float pixels) {
    vec2 point = mat2(3.2, 1.4, -1.4, 3.2) * disc;
    vec3 own = random3(ivec2(floor(point)), salt);
    vec2 chip = seen_from(normalize(own.xy - 0.499), fract(point) - 0.35 - 0.3 * own.yz);
    float girth = (0.05 + 0.13 * own.z) * (1.0 - smoothstep(1.5, 4.6, length(floor(point) + 0.5)));
    float outside = max(0.866 * abs(chip.x) + 0.5 * chip.y, -chip.y) - girth;
    float cover = clamp(0.5 - outside * pixels / 3.5, 0.0, 1.0) * step(0.02, girth);
    return vec4(mix(pale_rock, core, 0.6 * own.x * own.x), 1.0) * cover;
}

void main() {
    vec2 disc = offset / radius;
    float away = max(length(disc), 1e-4);
    float pixels = radius * scale;

    float day = smoothstep(-1.2, 1.0, dot(disc / away, SUN));
    float fade = 1.0 - smoothstep(1.0, reach / radius, away);
    float glow = 0.6 * exp(-7.0 * max(away - 1.0, 0.0)) + (0.07 + 0.2 * selected) * fade;
    colour = vec4(air * glow * fade * (0.3 + 0.7 * day), 0.0);

    vec3 normal = vec3(disc / max(away, 1.0), sqrt(max(1.0 - away * away, 0.0)));
    colour = mix(colour, vec4(globe(normal), 1.0), stroke(away * pixels, pixels));

    colour = mix(colour, rubble(disc, pixels), destroyed);

    // The orange of defended ground in the original.
    float guard = defended * (1.0 - destroyed) * 0.8 * stroke((away - 1.2) * pixels, 0.5 * half_width);
    colour = mix(colour, vec4(1.0, 0.43, 0.0, 1.0), guard);
    float berth = home * stroke((away - 1.36) * pixels, half_width);
    colour = mix(colour, vec4(0.43, 0.71, 1.0, 1.0), berth);
    float arcs = selected * reticle(offset * scale, 1.55 * pixels, half_width);
    colour = mix(colour, vec4(1.0), arcs);
}
