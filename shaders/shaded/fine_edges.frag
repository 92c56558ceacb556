// Reads the hits and the picture. Writes the picture with its depth, and each pixel on a silhouette
// mixed with the nearer ground by how much of it that covers.

#include "lib/hits.glsl"
#include "trees/depth.glsl"

uniform sampler2D jagged;

out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int hit = hit_at(pixel);
    gl_FragDepth = tree_depth(hit_depth(hit));
    ivec2 nearer = clamp(pixel + hit_side(hit), ivec2(0), textureSize(jagged, 0) - 1);
    colour = mix(texelFetch(jagged, pixel, 0), texelFetch(jagged, nearer, 0), hit_cover(hit));
}
