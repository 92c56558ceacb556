// How much of a light in the sky shows at this pixel, past the ground and the clouds.

#include "lib/hits.glsl"

uniform sampler2D backdrop;

// x is what the ground leaves, and y what the clouds do.
vec2 unhidden() {
    int hit = hit_at(ivec2(gl_FragCoord.xy));
    return vec2(is_sky(hit) ? 1.0 - hit_cover(hit) : 0.0, textureLod(backdrop, gl_FragCoord.xy / size, 0.0).a);
}
