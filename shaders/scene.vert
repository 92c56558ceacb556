// Reads the skyline and the frame's light. Writes strips over the ground or the sky.

#define HANDED out
#include "air.glsl"
#include "rows.glsl"
#include "strips.glsl"

uniform vec3 given_sun, given_sunlight, given_skylight, given_drift;
uniform float nudge;
uniform vec3 given_zenith, given_horizon, given_sunward;
uniform vec4 given_beyond, given_patterns, given_weather;

void main() {
    vec2 pixel = corner_pixel();
    view = vec4((to_ray * vec3(pixel, 1.0)).xy, pixel / size);
    float facing = dot(normalize(vec2(view.x, 1.0)), normalize(given_sun.xz));
    haze = mix(given_horizon, given_sunward, 1.0 / (1.0 + 11.0 * (1.0 - facing)));
    picture = vec4(1.0 / size, to_ray[0].xy);

    eye = vec4(position.xy, float(ring_row) + position.z, to_ray[0].x);
    sun = given_sun;
    sunlight = given_sunlight;
    skylight = given_skylight;
    zenith = given_zenith;
    beyond = given_beyond;
    weather = given_weather;
    drift = vec4(given_drift, nudge);
    patterns = given_patterns * vec4(0.6, 2.6, 1.0, 1.0);

    shown_haze = tone_map(haze);
    shown_sky = tone_map(clear_sky(0.1));
    shown_sun = tone_map(sunlight);
}
