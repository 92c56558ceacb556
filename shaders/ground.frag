// Reads the hits, the baked maps and the detail texture. Writes lit ground and water over the sky,
// and marks silhouettes in the depth buffer.

#include "air.glsl"
#include "hits.glsl"
#include "maps.glsl"
#include "rows.glsl"

uniform isampler2D hits;
uniform sampler2D light, surface;
uniform sampler2DArray detail;
#if FINE
uniform sampler2D mirror;
#endif

out vec4 colour;

// Tiles to a unit. A tile is one pair long and a tenth of the world wide, so it always joins up.
const vec3 TILES = vec3(10.0 / float(SAMPLES), 1.0 / float(SPACING), 1.0 / float(SPACING));

// The fine texture at a place: a tilt for the normal, mottling, and layers or ripples.
struct Grain {
    vec3 tilt;
    float mottle;
    float layers;
};

vec4 tile(vec2 uv, float layer, float blur) {
    return textureLod(detail, vec3(uv, layer), blur) * 2.0 - 1.0;
}

#if FINE
// Blends a view from above with one from the side, and adds a closer look.
Grain grain_at(vec3 place, vec3 normal, bool wet, float blur) {
    bool faces_aside = abs(normal.x) > abs(normal.z);
    float steep = wet ? 0.0 : 1.0 - smoothstep(0.66, 0.78, normal.y);
    vec2 above = place.xz + (wet ? vec2(weather.z) : vec2(0.0));
    vec2 side = vec2(faces_aside ? place.z : place.x, place.y);
    float layer = float(wet ? WAVES : LEVEL_GROUND);
    vec4 level = tile(above, layer, blur), cliff = tile(side, float(CLIFF), blur);
    vec4 close = steep > 0.5 ? vec4(side * 5.0, float(CLIFF), 2.3)
        : wet ? vec4(place.xz * 2.0 - vec2(weather.z, 0.0), layer, 1.0)
              : vec4(above * 5.0, layer, 2.3);
    vec4 extra = vec4(tile(close.xy, close.z, blur + close.w).xyz * 0.55, 0.0);
    level += extra;
    cliff += extra;
    vec3 cliff_tilt = faces_aside ? vec3(0.0, cliff.yx) : vec3(cliff.xy, 0.0);
    return Grain(mix(vec3(level.x, 0.0, level.y), cliff_tilt, steep),
                 mix(level.z, cliff.z, steep), mix(level.w, cliff.w, steep));
}
#else
// One fetch, from whichever side the ground faces most, so that walls are not stretched.
Grain grain_at(vec3 place, vec3 normal, bool wet, float blur) {
    bool faces_aside = abs(normal.x) > abs(normal.z), steep = normal.y < 0.72 && !wet;
    vec2 uv = steep ? vec2(faces_aside ? place.z : place.x, place.y)
                    : place.xz + (wet ? weather.z : 0.0);
    vec4 found = tile(uv, float(steep ? CLIFF : wet ? WAVES : LEVEL_GROUND), blur);
    vec3 tilt = !steep ? vec3(found.x, 0.0, found.y)
        : faces_aside ? vec3(0.0, found.yx) : vec3(found.xy, 0.0);
    return Grain(tilt, found.z, found.w);
}
#endif

void main() {
    int hit = texture(hits, view.zw).r;
    float depth = hit_depth(hit);
    vec3 ray = vec3(view.xy, 1.0), offset = ray * depth, place = eye.xyz + offset;
    vec3 direction = normalize(ray);

    vec4 lighting = texture(light, map_uv(place.xz));
    vec3 normal = map_normal(lighting);
    float shore = map_shore(lighting);
    bool wet = shore < 0.0 && place.y < 1.0;

    // Ground seen edge-on crowds more of the texture into a pixel.
    float facing = max(-dot(normal, direction), 0.03);
    float texels = depth * eye.w * float(DETAIL_SIZE) * TILES.z;
    float blur = float(floatBitsToInt(texels * texels / facing)) * exp2(-24.0) - 63.5;  // log2 / 2
    vec3 in_tiles = vec3(place.xy, offset.z) * TILES + vec3(0.0, 0.0, weather.w);
    Grain grain = grain_at(in_tiles, normal, wet, blur);

    // Looking the colour up a little askew frays the borders between samples.
    vec2 askew = (grain.tilt.xz + vec2(grain.mottle, -grain.mottle)) * (wet ? 0.3 : 1.3 * normal.y);
    vec4 paint = texture(surface, map_uv(place.xz + askew));
    float layered = max(paint.a * 2.0 - 1.0, 0.0), clumped = max(1.0 - paint.a * 2.0, 0.0);

    float rugged = 1.0 - normal.y;
    float bumps = wet ? 0.22 : 0.32 + min(2.2 * rugged, 0.8) + 1.1 * clumped - 0.25 * layered;
    normal = normalize(normal + grain.tilt * bumps);
    float shade = wet ? 1.0 : max(1.0 + grain.mottle * 0.62 * bumps + grain.layers * 0.5 * layered, 0.1);
    float sun_share = map_sun(lighting);
    vec3 lit = paint.rgb * paint.rgb * shade * daylight(normal, sun_share);

    if (wet) {
        float grazing = 1.0 - clamp(-dot(normal, direction), 0.0, 1.0);
        vec3 bounced = reflect(direction, normal);
#if FINE
        vec2 ripple = grain.tilt.xz * vec2(0.02, 0.09) * min(-view.y * 5.0, 1.0);
        vec4 reflected = textureLod(mirror, view.zw + ripple, 0.0);
#else
        vec4 reflected = vec4(clear_sky(abs(bounced.y) + 0.06) * min(0.55 + sun_share, 1.0), 1.0);
#endif
        float off_sun = 1.0 - dot(bounced, sun), glint = 1.0 / (1.0 + 260.0 * off_sun);
        float open = min(-shore * 2.5, 1.0), squared = grazing * grazing;
        lit = mix(lit * 0.8, reflected.rgb, (0.04 + 0.8 * squared * squared) * open);
        lit += sunlight * (2.5 * glint * glint * sun_share * reflected.a * open);
        float foam = clamp(1.0 + shore * 3.5 + grain.mottle * 1.6, 0.0, 1.0) * (1.0 - open);
        lit += (skylight + sunlight * (sun.y * sun_share)) * (0.2 * foam);
    }

    float solid = hit < 512 ? 0.0 : 1.0 - smoothstep(DISSOLVE_FROM, float(DEPTH), depth);
    colour = vec4(tone_map(through_haze(lit, depth)) + dither(), 1.0) * solid;
    gl_FragDepth = (hit & 3) == 0 ? 1.0 : 0.0;
}
