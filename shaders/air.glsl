// The clear sky and the haze.

#include "scene.glsl"
#include "light.glsl"

const float FAR_HAZE = 0.56;

// `rise` is the sine of the angle above the horizon.
vec3 clear_sky(float rise) {
    return mix(zenith, haze, 1.0 / (1.0 + rise * (2.2 + 16.0 * rise)));
}

float haziness(float depth) {
    float far = depth / float(DEPTH);
    return FAR_HAZE * far * (0.04 + far * (0.3 + 0.66 * far));
}
