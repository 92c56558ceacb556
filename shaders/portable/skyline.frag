// Reads the horizons. Writes each column's skyline and the y up to which its ground is opaque.

#include "hits.glsl"

uniform sampler2D horizons;

out vec2 skyline;

void main() {
    int x = int(gl_FragCoord.x), last = textureSize(horizons, 0).y - 1;
    int opaque = min(int(DISSOLVE_FROM) / BLOCK - 1, last);
    skyline = vec2(texelFetch(horizons, ivec2(x, last), 0).x,
                   texelFetch(horizons, ivec2(x, opaque), 0).x);
}
