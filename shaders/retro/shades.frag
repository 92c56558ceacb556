// Reads the hits and the light map. Writes the ray-traced picture in the seven shades.

#include "hash.glsl"
#include "hits.glsl"
#include "lens.glsl"
#include "maps.glsl"
#include "retro/palette.glsl"
#include "rows.glsl"

uniform isampler2D hits;
uniform sampler2D light;

out vec4 colour;

const vec3 FROM_THE_RIGHT = vec3(0.72, 0.66, -0.2);

void main() {
    int hit = texelFetch(hits, ivec2(gl_FragCoord.xy), 0).r;
    float depth = hit_depth(hit);
    vec3 ray = to_ray * vec3(gl_FragCoord.xy, 1.0);
    vec3 place = position + ray * depth;
    vec4 lighting = texture(light, map_uv(place.xz + vec2(0.0, float(ring_row))));

    float facing = dot(map_normal(lighting), FROM_THE_RIGHT);
    float sunlit = min(map_sun(lighting), 1.0);
    float shade = mix(2.0 + 1.7 * facing, 2.7 + 3.2 * facing, sunlit);
    float rough = 1.0 - map_normal(lighting).y;
    if (map_shore(lighting) < 0.0) shade = 2.3 + sunlit * 0.95;
    // Speckle that is fixed to the ground stands in for the original's coarse inter-curves.
    ivec3 cell = ivec3(floor((place + vec3(0.0, 0.0, float(pair_row))) * 2.0));
    ivec2 wrapped = ivec2(cell.x & (2 * SAMPLES - 1), cell.z % (2 * SPACING));
    shade = max(shade + (0.5 + 1.4 * rough) * (random3(wrapped, cell.y / 3).x - 0.5), 1.0);
    shade *= 1.0 - 0.9 * smoothstep(DISSOLVE_FROM, float(DEPTH), depth);
    colour = vec4(hit < 512 ? BLACK : SHADES[clamp(int(shade), 0, 6)], 1.0);
}
