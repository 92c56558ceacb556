// Reads the hits, the baked maps, the detail texture and the reflections. Writes ground and water,
// lit pixel by pixel and multiplied by how solid they are, and marks silhouettes in the depth buffer.

#include "air.glsl"
#include "grain.glsl"
#include "hits.glsl"
#include "maps.glsl"
#include "ripple.glsl"
#include "sky.glsl"

uniform isampler2D hits;
uniform sampler2D light, surface, mirror;

out vec4 colour;

vec4 grain_at(Face face, vec2 uv, float blur) {
    return textureLod(detail, vec3(uv, layer_of(face)), blur) * 2.0 - 1.0;
}

vec3 water(vec3 body, vec3 normal, vec3 direction, vec4 grain, float shore, float sun_share) {
    float grazing = 1.0 - clamp(-dot(normal, direction), 0.0, 1.0), squared = grazing * grazing;
    vec2 ripple = clamp(grain.xy, -MOST_TILT, MOST_TILT) * RIPPLE * min(-view.y * 5.0, 1.0);
    vec4 reflected = textureLod(mirror, view.zw + ripple, 0.0);
    float glint = 1.0 / (1.0 + 300.0 * (1.0 - dot(reflect(direction, normal), sun)));
    float open = clamp(-shore * 2.5, 0.0, 1.0);
    float foam = clamp(1.0 + shore * 3.5 + grain.z * 1.6, 0.0, 1.0) * (1.0 - open);
    return mix(0.8 * body, reflected.rgb, (0.04 + 0.8 * squared * squared) * open)
        + sunlight * (2.5 * glint * glint * sun_share * reflected.a * open)
        + (skylight + sunlight * (sun.y * sun_share)) * (0.2 * foam);
}

void main() {
    int hit = texture(hits, view.zw).r;
    float depth = hit_depth(hit);
    vec3 ray = vec3(view.xy, 1.0), place = eye.xyz + ray * depth, direction = normalize(ray);

    vec4 lighting = texture(light, map_uv(place.xz));
    vec3 normal = map_normal(lighting);
    float shore = map_shore(lighting), sun_share = map_sun(lighting);
    bool wet = FROM == WATERLINE && shore < 0.0 && place.y < 1.0;

    // The two samples of a pixel change sides and mipmaps at different places, which blends both.
    Face face = Face(normal.y < 0.72 + 0.12 * drift.w && !wet,
                     abs(normal.x) > abs(normal.z) + 0.4 * drift.w, wet);
    float width = depth * eye.w, facing = max(-dot(normal, direction), 0.03);
    float blur = blur_for(width * width / facing) + drift.w - 0.3;
    vec2 uv = tile_origin(face) + on_face(face, ray * depth * TILES);
    vec4 grain = grain_at(face, uv, blur);
#if CLOSE
    // Only one of the two samples takes this closer look, so it counts double there.
    grain.xyz += 0.9 * grain_at(face, uv * (wet ? 2.0 : 5.0), blur + (wet ? 1.0 : 2.3)).xyz;
#endif
    grain *= face.steep ? rockiness() : 1.0;
    vec3 tilt = off_face(face, grain.xy);

    // Looking the colour up a little askew frays the borders between samples.
    vec2 askew = (tilt.xz + vec2(grain.z, -grain.z)) * (wet ? 0.3 : 1.3 * normal.y);
    vec4 paint = texture(surface, map_uv(place.xz + askew));

    float bumps = wet ? 0.17 : map_bumps(paint, normal);
    normal = normalize(normal + tilt * bumps);
    float shade = 1.0 + bumps * (0.8 * grain.z + 0.45 * dot(tilt, sun)) + 0.55 * map_layers(paint) * grain.w;
    vec3 lit = paint.rgb * paint.rgb * max(shade, 0.1) * daylight(normal, sun_share);
    if (wet) lit = water(lit, normal, direction, grain, shore, sun_share);

    vec3 shown = tone_map(mix(lit, haze, haziness(depth))) + dither(gl_FragCoord.xy) / 255.0;
    colour = vec4(shown, 1.0) * solidity(hit_range(hit));
    gl_FragDepth = (hit & 3) == 0 ? 1.0 : 0.0;
}
