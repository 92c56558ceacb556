// How much of a light in the sky shows at this pixel, past the ground and the clouds.

#include "lib/display.glsl"
#include "lib/hits.glsl"

uniform sampler2D backdrop;
uniform bool for_display;  // or the picture and the backdrop hold linear light

vec3 sky_here() { return textureLod(backdrop, gl_FragCoord.xy / size, 0.0).rgb; }

// The sky with some light added, as the picture holds it.
vec3 sky_with(vec3 light) { return for_display ? tone_map(light_of(sky_here()) + light * exposure) : sky_here() + light; }

// x is what the ground leaves, and y what the clouds do.
vec2 unhidden() {
    int hit = hit_at(ivec2(gl_FragCoord.xy));
    return vec2(is_sky(hit) ? 1.0 - float(for_display) * hit_cover(hit) : 0.0, textureLod(backdrop, gl_FragCoord.xy / size, 0.0).a);
}
