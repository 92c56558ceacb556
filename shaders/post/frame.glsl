// Reads the frame of linear light, with its edges smoothed.

#include "lib/hits.glsl"

uniform sampler2D picture;

// A pixel on a silhouette is mixed with the nearer ground, by how much of it that covers.
vec3 smooth_light(ivec2 pixel) {
    int hit = hit_at(pixel);
    ivec2 nearer = clamp(pixel + hit_side(hit), ivec2(0), textureSize(picture, 0) - 1);
    return mix(texelFetch(picture, pixel, 0).rgb, texelFetch(picture, nearer, 0).rgb, hit_cover(hit));
}
