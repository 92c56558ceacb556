// Reads the skyline and the frame's light. Writes strips over the ground or the sky.

#define HANDED out
#include "scene.glsl"
#include "rows.glsl"
#include "strips.glsl"

uniform vec3 given_sun, given_sunlight, given_skylight, given_land, given_drift;
uniform vec3 given_zenith, given_horizon, given_sunward;
uniform vec4 given_weather;

void main() {
    vec2 pixel = strip_corner();
    view = vec4((to_ray * vec3(pixel, 1.0)).xy, pixel / size);
    float facing = dot(normalize(vec2(view.x, 1.0)), normalize(given_sun.xz));
    haze = mix(given_horizon, given_sunward, 1.0 / (1.0 + 11.0 * (1.0 - facing)));

    eye = vec4(position.xy, float(ring_row) + position.z, to_ray[0].x);
    sun = given_sun;
    sunlight = given_sunlight;
    skylight = given_skylight;
    zenith = given_zenith;
    land = given_land;
    weather = given_weather;
    drift = given_drift;
}
