// The one model of ground and water. `fine` uses all of it for each pixel. `fast` gives it no
// tilts or reflections, uses it for a few pixels in a block, and multiplies by grain.

#include "lib/maps.glsl"
#include "shaded/air.glsl"
#include "shaded/cloud_map.glsl"
#include "shaded/grain.glsl"

float woodedness(Shape ground) { return max(-ground.grain, 0.0); }

// How much of a surface is open water, from 0 at the shore.
float openness(Shape ground) { return clamp(-2.5 * ground.shore, 0.0, 1.0); }

// From 0 on a mirror to 1 on open water in a gale. `gusts` is noise from -1 to 1.
float choppiness(Shape ground, float gusts) {
    return clamp((2.0 * ground.grain + 0.25 * gusts) * (0.25 + 1.1 * wind) + 0.35 * rain + water_glow, 0.04, 1.0);
}

// How strongly detail tilts the normal: most on cliffs and in woods, least on rippled sand.
float bumpiness(Shape ground) {
    float level = max(0.36 - 0.6 * max(ground.grain, 0.0), 0.08);
    // Where the wind ripples the ground, its steep faces are sand too, and not cracked rock.
    return mix(level + 0.8 * woodedness(ground), 0.9 / (1.0 + 8.0 * ripples), steepness(ground.normal));
}

// What a texel of detail, from -1 to 1, is multiplied by to brighten the ground. `sunward_tilt` is
// the way that the face's texture must tilt to meet the light.
vec4 grain_weights(Shape ground, vec2 sunward_tilt) {
    float bumps = bumpiness(ground);
    return vec4(0.45 * bumps * sunward_tilt, 0.8 * bumps, 0.55 * max(ground.grain, 0.0));
}

// `sun_scale` is what bumps, clouds and trees make of the sunlight.
vec3 land(vec4 texel, Shape ground, float sun_scale) {
    float damp = clamp(1.3 - 4.0 * abs(ground.shore), 0.0, 1.0);  // the sand that waves have wetted
    float embers = water_glow * clamp(1.0 - 0.4 * ground.shore, 0.0, 1.0);
    vec3 light = skylight + sunlight * (lit_sun(texel) * sun_scale);
    return lit_colour(texel) * (light * (1.0 - 0.3 * max(damp, rain)) + embers * embers * 0.6);
}

// The share of the sun that reaches level water.
float sun_on_water(vec4 texel) { return min(lit_sun(texel) * (1.15 / max(light_from.y, 0.04)), 1.0); }

// How a direction meets water with this normal: the share mirrored, and the sun's glint.
// `polish` is how narrow the glint is.
vec2 sheen(vec3 direction, vec3 normal, float polish) {
    float grazing = 1.0 - clamp(-dot(normal, direction), 0.0, 1.0), squared = grazing * grazing;
    vec3 off = reflect(direction, normal) - light_from;
    // Waves draw a glint out towards the eye.
    float glint = 1.0 / (1.0 + polish * (dot(off.xz, off.xz) + 0.2 * off.y * off.y));
    return vec2(0.05 + 0.85 * squared * squared, 0.14 * sqrt(polish) * glint * glint) * (1.0 - water_glow);
}

// `body` is what `land` gave. `reflected` has in alpha how much of the sun shows.
vec3 water(vec3 body, vec4 texel, float open, vec2 shine, vec4 reflected) {
    vec3 surface = mix(0.56 * body, reflected.rgb, shine.x) + lit_colour(texel) * (4.5 * water_glow);
    return mix(body, surface + sunlight * (shine.y * reflected.a * sun_on_water(texel)), open);
}

// White water: on rapids, and in bands that run up a shore with deep water before it. `froth` is
// noise from -1 to 1.
float foam(Shape ground, float froth) {
    float swell = abs(fract(2.2 * ground.shore - 4.0 * wave_phase) - 0.5);
    float exposed = min(5.0 * max(ground.grain, 0.0) + 2.5 * (1.0 - ground.normal.y), 1.0) * (0.75 + 0.8 * wind);
    float surf = exposed - 0.15 + 0.8 * ground.shore + 1.2 * (froth - swell);
    float white = clamp(max(surf, 3.6 * ground.grain - 3.05 + 1.05 * wind * wind + 1.6 * froth), 0.0, 1.0);
    return white * clamp(0.3 - 14.0 * ground.shore, 0.0, 1.0) * (1.0 - water_glow);
}

vec3 foamed(vec3 colour, vec4 texel, float sun_scale, float white) {
    return mix(colour, 0.75 * (skylight + sunlight * (lit_sun(texel) * sun_scale)), 0.75 * white);
}
