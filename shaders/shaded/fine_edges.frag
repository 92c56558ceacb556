// Reads the hits and the picture. Writes the pixels along silhouettes again, mixed with the nearer
// ground by how much of them it covers.

#include "lib/hits.glsl"

uniform sampler2D jagged;

out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int hit = hit_at(pixel);
    if ((hit & 255) == 0) discard;
    ivec2 nearer = clamp(pixel + hit_side(hit), ivec2(0), textureSize(jagged, 0) - 1);
    colour = mix(texelFetch(jagged, pixel, 0), texelFetch(jagged, nearer, 0), hit_cover(hit));
}
