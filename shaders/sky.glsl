// What the small backdrop cannot hold: stars, a planet, and dither.

#include "night.glsl"

// `backdrop.a` is how clear the sky is.
vec3 sharp_sky(vec4 backdrop, vec2 ray) {
#if NIGHT
    vec4 planet = ringed_planet(ray) * backdrop.a;
    vec3 sky = backdrop.rgb + stars(ray) * backdrop.a * smoothstep(0.0, 0.15, ray.y);
    return sky * (1.0 - planet.a) + planet.rgb + 0.3 * planet.a * backdrop.rgb;
#else
    return backdrop.rgb;
#endif
}

// Even noise from -0.5 to 0.5. One step of it in 8 bits breaks up bands.
float dither(vec2 pixel) { return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5; }
