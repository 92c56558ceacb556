// Reads the climate and `salt`. Gives the colour of the rock's layers, in front and in caves.

#include "orbit/lib/plane.glsl"
#include "orbit/lib/grain.glsl"
#include "orbit/lib/climate.glsl"

uniform int salt;

// A tone for each band, blended over one pixel at the seams, and lighter toward a band's top.
float bands(float layer, float per_unit, int kind) {
    float along = layer * per_unit;
    int band = int(floor(along));
    float within = fract(along);
    float below = hashed(ivec3(band - 1, kind, salt)) + 0.15;
    float here = hashed(ivec3(band, kind, salt)) + 0.3 * within - 0.15;
    float pixels = scale / per_unit;
    float tone = mix(below, here, min(within * pixels * 0.7, 1.0)) - 0.5;
    return tone * smoothstep(1.5, 6.0, pixels);
}

vec3 strata(float layer) {
    float broad = bands(layer, 13.0, 0);
    float narrow = bands(layer, 41.0, 1);
    float tone = 0.6 + 0.7 * broad + 0.3 * narrow + 0.1 * bands(layer, 150.0, 2);
    vec3 rock = mix(dark_rock, pale_rock, tone);
    // Some beds are rustier and some greyer than their neighbours.
    return rock * (1.0 + (narrow - 0.6 * broad) * vec3(0.13, 0.0, -0.17));
}

vec2 relief_uv(vec2 point) {
    return point / (2.0 * RELIEF_EXTENT) + 0.5;
}
