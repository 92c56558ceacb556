// Light on its way to the eye: the clear sky, sun and sky on the ground, haze, and the display.

#include "scene.glsl"

// `rise` is the sine of the angle above the horizon.
vec3 clear_sky(float rise) {
    float low = 1.0 / (1.0 + rise * (2.2 + 16.0 * rise));
    return mix(zenith, haze, low);
}

// The light that falls on a surface. `sun_share` is what the shadows leave.
vec3 daylight(vec3 normal, float sun_share) {
    // Sunlit ground throws warm light back onto slopes, above all on those that face away.
    float bounce = (1.0 - normal.y) * (0.11 - 0.05 * (normal.x * sun.x + normal.z * sun.z));
    float direct = max(dot(normal, sun), 0.0) * sun_share;
    return skylight * (0.75 + 0.35 * normal.y) + sunlight * (direct + bounce * (0.3 + sun.y));
}

const float FAR_HAZE = 0.66;

vec3 through_haze(vec3 colour, float depth) {
    float far = depth / float(DEPTH);
    return mix(colour, haze, FAR_HAZE * far * (0.12 + far * (0.28 + 0.6 * far)));
}

// From linear light: a soft shoulder, then a close fit to the sRGB curve.
vec3 tone_map(vec3 colour) {
    vec3 mapped = colour * inversesqrt(0.85 + colour * colour);
    return 1.1 * sqrt(mapped) - 0.1 * mapped;
}

// Noise of one step in 8 bits, which breaks up bands.
float dither() {
    return (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5)
        / 255.0;
}
