// Reads the hits, the maps, the detail texture, the reflections and the trees' shadows. Writes
// the linear light of ground and water, pixel by pixel, with the air and the clouds before them.

#include "lib/hits.glsl"
#include "lib/place.glsl"
#include "shaded/material.glsl"
#include "shaded/shaded_air.glsl"
#include "trees/depth.glsl"
#include "trees/shadows.glsl"

uniform sampler2D mirror, tree_shadows;

out vec4 colour;

const float BROAD_FROM = 170.0;  // the range at which a finer scale of detail gives way to a broad one
const vec2 RIPPLE = vec2(0.015, 0.06);  // how far a wave's tilt shifts a reflection, in pictures

// Detail in the world: a tilt for the normal, mottling, and layers or ripples.
struct Grain {
    vec3 tilt;
    vec2 marks;
};

void add_grain(inout Grain sum, Face face, int layer, vec2 uv, float blur, float share) {
    // What is not wanted is read from one place on one level, which llvmpipe does in half the time.
    vec4 texel = (textureLod(detail, vec3(share > 0.0 ? uv : vec2(0.0), layer), share > 0.0 ? blur : 0.0) * 2.0 - 1.0) * share;
    sum.tilt += off_face(face, texel.xy);
    sum.marks += texel.zw;
}

// The detail at its own scale from the two sides that the ground faces most, and then at two more.
Grain grain_at(Shape ground, vec3 offset, float range, float blur, bool wet) {
    float steep = wet ? 0.0 : steepness(ground.normal);
    float aside = steep * smoothstep(-0.2, 0.2, abs(ground.normal.x) - abs(ground.normal.z));
    vec3 shares = vec3(aside, 1.0 - steep, steep - aside);
    shares -= min(shares.x, min(shares.y, shares.z));
    shares *= inversesqrt(dot(shares, shares) + 1e-6);
    Face wall = Face(true, shares.x > shares.z), other = Face(shares.y <= 0.0, !wall.aside);
    float on_wall = max(shares.x, shares.z), on_other = max(shares.y, min(shares.x, shares.z));
    vec3 tiles = grain_origin + offset * TILES;
    int level = wet ? WAVES : woodedness(ground) > 0.5 ? CANOPY : LEVEL_GROUND;

    Grain grain = Grain(vec3(0.0), vec2(0.0));
    vec2 drift = vec2(wet ? wave_phase : 0.0);
    add_grain(grain, other, other.steep ? CLIFF : level, on_face(other, tiles) + drift, blur, on_other);
    if (wet) {  // a second train of waves crosses the first
        wall = Face(false, false);
        on_wall = 0.7;
    }
    add_grain(grain, wall, wet ? WAVES : CLIFF, on_face(wall, tiles) * (wet ? 2.0 : 1.0) - drift,
              blur + float(wet), on_wall);

    bool broad = range > BROAD_FROM;
    Face face = Face(steep > 0.5, wall.aside);
    int layer = face.steep ? CLIFF : LEVEL_GROUND;
    float marks = grain.marks.y, middle = min(abs(range / BROAD_FROM - 1.0) * (broad ? 0.6 : 2.0), 1.0);
    // Under water, this is the bed, which the waves bend.
    vec2 uv = on_face(face, tiles + (wet ? 0.004 : 0.0) * grain.tilt);
    Grain finer = Grain(vec3(0.0), vec2(0.0));
    vec2 wide = on_face(face, broad_place(offset)) * (face.steep ? 3.0 : 1.0);
    add_grain(finer, face, !broad || face.steep ? layer : wet ? WAVES : RELIEF, broad ? wide : 6.0 * uv,
              blur + (broad ? (face.steep ? -1.7 : -4.2) : 2.6), middle * (broad ? 1.4 - 1.1 * ground.normal.y * ground.normal.y : 0.75));
    add_grain(finer, face, layer, 36.0 * uv, blur + 5.2, 0.7 * clamp(-0.5 * blur, 0.0, 1.0));
    return Grain(grain.tilt + (wet && !broad ? vec3(0.0) : finer.tilt),
                 vec2(grain.marks.x + finer.marks.x * (broad ? 0.4 : 1.0), marks));
}

// What clouds and trees leave of the sunlight.
float unshaded(vec3 offset) {
    vec2 near = on_shadow_map(offset.xz);
    float trees = textureLod(tree_shadows, 0.5 + 0.5 * near, 0.0).r * clamp(3.0 - 3.0 * length(near), 0.0, 1.0);
    return past_clouds(offset) * (1.0 - 0.9 * trees);
}

void main() {
    locate();
    int hit = hit_at(ivec2(gl_FragCoord.xy));
    if (is_sky(hit)) discard;
    float depth = hit_depth(hit), range = depth * length(ray);
    gl_FragDepth = tree_depth(depth);
    vec3 offset = ray * depth, direction = offset / range;
    Spot spot = seen_at(offset.xz, range);
    Shape ground = read_shape(shape_at(spot));
    bool wet = ground.shore < 0.0;

    float width = depth * pixel_angle, facing = max(-dot(ground.normal, direction), 0.03);
    // A wave moves a reflection a long way, so far water is blurred for a pixel's length, not its area.
    if (wet) facing *= mix(1.0, 0.6 * facing, smoothstep(40.0, 260.0, range));
    Grain grain = grain_at(ground, offset, range, blur_for(width * width / facing) - max(0.7 - range / 150.0, -0.7), wet);
    // Looking the colour up a little askew frays the borders between samples. Far ground that
    // faces away is not really seen, so its colour is taken from before the crest.
    vec2 askew = (grain.tilt.xz + grain.marks.x * vec2(1.0, -1.0)) * (wet ? 0.3 : 1.1 * ground.normal.y);
    float averted = clamp(0.3 + 6.0 * dot(ground.normal, direction), 0.0, 1.0) * step(0.5, spot.level);
    spot.place += (clamp(askew, -1.0, 1.0) - averted * direction.xz) / ring_side;
    vec4 texel = lit_at(spot);

    float open = openness(ground), sun_scale = unshaded(offset);
    float chop = choppiness(ground, grain.marks.x);
    vec3 bumped = normalize(ground.normal + grain.tilt * (wet ? 0.2 * chop : bumpiness(ground)));
    float turned = dot(bumped - ground.normal, light_from) / max(dot(ground.normal, light_from), 0.25);
    vec4 weights = grain_weights(ground, vec2(1.0, 0.0));
    if (wet) weights = vec4(0.0, 0.0, 0.8 * (1.0 + ground.shore / SHORE_RANGE) + 2.5 * water_glow, 0.0);
    float shade = max(1.0 + dot(weights, vec4(dot(grain.tilt, light_from), 0.0, grain.marks)), 0.1);
    texel.rgb *= sqrt(shade);
    vec3 seen = land(texel, ground, sun_scale * max(1.0 + turned, 0.0));
    vec2 tilt = vec2(dot(grain.tilt, ray_right), dot(grain.tilt.xz, direction.xz) * pixel_angle) / pixel_angle;
    vec4 reflected = textureLod(mirror, in_picture + clamp(tilt, -1.0, 1.0) * RIPPLE * chop * min(-5.0 * direction.y, 1.0), 0.0);
    reflected.a *= sun_scale;
    // Far off, many waves share a pixel, and their glints spread.
    seen = water(seen, texel, open, sheen(direction, bumped, (28.0 + 110.0 / (1.0 + 3.0 * width)) / (0.1 + chop)), reflected);
    seen = foamed(seen, texel, sun_scale, foam(ground, grain.marks.x - 0.1 * spot.step + 0.1));
    vec3 air = clear_sky(direction);
    float grazing = 1.0 - clamp(-dot(bumped, direction), 0.0, 1.0);
    seen += air * (0.16 * rain * (1.0 - open) * (1.0 - woodedness(ground)) * grazing * grazing * grazing);
    seen = mix(air, seen, transmitted(offset, range));
    vec4 cloud = WITH_FAR == 1 ? cloud_light(cloud_before(textureLod(clouds, in_picture, 0.0), range), air) : vec4(0.0);
    colour = vec4(through_shafts(seen * (1.0 - cloud.a) + cloud.rgb, air, direction, range * (1.0 - 0.7 * cloud.a), in_picture), 1.0);
}
