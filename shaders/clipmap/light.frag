// Reads a tile's shape and paint, and its skylines on the even and the odd bearing either side of the
// light. Writes its `lit` map.

#include "lib/texels.glsl"

uniform sampler2DArray shape, paint;
uniform sampler2D skylines;
uniform vec3 toward;
uniform float odd_share;
uniform bool shadows;

flat in ivec3 tile;
flat in int across;
in vec2 in_tile;
out vec4 texel;

const float PENUMBRA = 0.05;  // radians

void main() {
    ivec3 at = ivec3((tile.yz & (across - 1)) * TILE + ivec2(in_tile), tile.x);
    vec3 normal = read_shape(texelFetch(shape, at, 0)).normal;
    vec4 painted = texelFetch(paint, at, 0);
    // How narrowly the ray clears the ground gives the shadow its soft edge.
    vec2 skyline = read_skyline(texelFetch(skylines, ivec2(at.x, at.y + at.z * (across * TILE + GUARD)), 0), odd_share);
    float clear = (toward.y / length(toward.xz) - skyline.x) / (PENUMBRA + 0.5 * skyline.y);
    float direct = max(dot(normal, toward), 0.0) * (shadows ? smoothstep(-1.0, 1.0, clear) : 1.0);
    // Ground in a hollow is shaded by what is too small to be traced, which shapes land that is lit
    // from behind the eye.
    direct *= min(0.25 + painted.a / (0.86 + 0.42 * normal.y), 1.0) * min(0.6 + 0.5 * direct, 1.0) * 1.06;
    // Sunlit ground throws warm light back onto slopes, above all on those that face away.
    float facing = dot(normal.xz, toward.xz);
    float bounce = max((1.0 - normal.y) * (0.11 - 0.05 * facing) * (0.3 + toward.y), 0.0);
    float sky = painted.a * (0.7 + 0.42 * normal.y + 0.2 * facing);
    texel = vec4(painted.rgb * sqrt(sky / SKY_RANGE), sqrt((direct + bounce * painted.a) / (sky * SUN_RANGE)));
}
