// Reads the hits, the sky's table and the clouds' patterns. Writes, small, the sky with its clouds,
// where alpha is how much of the sun and the stars shows; and the clouds alone, for the ground to use.

#include "lib/display.glsl"
#include "lib/hits.glsl"
#include "lib/place.glsl"
#include "shaded/clouds.glsl"
#include "shaded/shaded_air.glsl"

uniform float before_ground;  // pixels to a texel, or 0 if all cloud lies behind all ground

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 cloud;

void main() {
    locate();
    // As far as the farthest of the pixels that will read this texel.
    int farthest = 1 << 30;
    for (int corner = before_ground > 0.0 ? 0 : 4; corner < 4; corner++) {
        vec2 pixel = in_picture * size + before_ground * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
        farthest = min(farthest, hit_at(ivec2(clamp(pixel, vec2(0.0), size - 1.0))));
    }
    float stretch = length(ray), far = before_ground > 0.0 ? hit_depth(farthest) * stretch : SKY_DEPTH;
    vec3 direction = ray / stretch, air = clear_sky(direction);
    cloud = cloud_between(vec3(0.0), direction, far, length(dFdx(ray)), float(CLOUD_STEPS), IN_BLOCKS == 0);
    vec4 light = cloud_light(cloud, air);
    colour = vec4(open_sky(direction, air) * (1.0 - light.a) + light.rgb, (1.0 - light.a) * max(1.0 - 2.0 * veil, 0.0));
#if IN_BLOCKS == 1
    colour.rgb = tone_map(colour.rgb * exposure);
#else
    float range = mix(SHAFTS_REACH, 1e3 * cloud.w / max(cloud.z, 1e-3), cloud.z);
    colour.rgb = through_shafts(colour.rgb, air, direction, range, in_picture);
#endif
}
