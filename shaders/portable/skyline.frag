// Reads the horizons. Writes each column's skyline and the y up to which its ground is opaque. Water
// is not looked for here, so it may reach the skyline.

#include "hits.glsl"

uniform sampler2D horizons;

out vec4 skyline;

void main() {
    int x = int(gl_FragCoord.x), last = textureSize(horizons, 0).y - 1;
    int opaque = min(int(DISSOLVE_FROM) / BLOCK - 1, last);
    float top = texelFetch(horizons, ivec2(x, last), 0).x;
    skyline = vec4(top, texelFetch(horizons, ivec2(x, opaque), 0).x, top, 0.0);
}
