// Reads the hits, the maps, the detail texture and the backdrop. Writes ground and water, four
// pixels in each fragment. Each has its own depth, detail and silhouette, while the material is
// worked out for two of the four and interpolated for the others.

#include "lib/display.glsl"
#include "lib/hits.glsl"
#include "lib/packed.glsl"
#include "shaded/material.glsl"

uniform sampler2D backdrop;

in vec3 ray;
in vec2 in_picture;
out ivec4 colours;

const float FINER = 8.0;  // the detail's second scale, on close ground
const float BROAD_FROM = 520.0;  // the depth at which the detail is spread wide

// What the four pixels have in common.
struct Shared {
    float stretch;  // a ray's length at depth 1
    vec3 air;
    vec2 shine;
    vec3 mirrored;
};

Spot spot_of(vec3 offset, float range) {
    return FROM >= NEAR ? Spot((eye.xz + offset.xz) / ring_side, 0.0, 0.0, 1.0) : spot_at(offset.xz, range);
}

// In display colours, and in alpha how much of its detail shows.
vec4 ground_at(float pixels, float depth, Shared seen, Shape ground, float white) {
    vec3 offset = (ray + pixels * ray_right) * depth;
    Spot spot = spot_of(offset, depth * seen.stretch);
    vec4 texel = FROM >= NEAR ? on_level(lit, spot, 0.0) : blended(lit, spot);
    vec3 colour = water(land(texel, ground, 1.0), texel, openness(ground), seen.shine, vec4(seen.mirrored, 1.0));
    vec3 through = transmitted(offset, depth * seen.stretch);
    return vec4(tone_map(mix(seen.air, foamed(colour, texel, white), through)), through.g);
}

void main() {
    ivec2 fragment = ivec2(gl_FragCoord.xy);
    ivec4 hit = texelFetch(hits, fragment, 0);
    vec4 depth = hit_depths(hit);
    float near = min(min(depth.x, depth.y), min(depth.z, depth.w));
    float far = max(max(depth.x, depth.y), max(depth.z, depth.w));

    // Ground that only partly covers a pixel here is found at the neighbour that the hit points to.
    ivec4 marks = (hit & 255) << 2 | ivec4(0, 1, 2, 3);
    int most = max(max(marks.x, marks.y), max(marks.z, marks.w));
    ivec2 beside = fragment * ivec2(4, 1) + ivec2(most & 3, 0) + hit_side(most >> 2);
    float fringe = hit_depth(hit_at(clamp(beside, ivec2(0), ivec2(size) - 1)));
    fringe = most > 3 ? min(fringe, far) : far;
    near = min(near, fringe);

    // Light comes from the two ends or, across a silhouette, from the nearest and the farthest.
    bool split = far - near > 2.0 + 0.03 * near;
    vec4 cover = vec4((hit >> 2) & 63) / 63.0, nearness = mix(1.0 / depth, 1.0 / min(depth, fringe), cover);
    vec4 share = split ? (1.0 / near - nearness) / (1.0 / near - 1.0 / far) : vec4(0, 1, 2, 3) / 3.0;
    float shrink = inversesqrt(dot(ray, ray));
    vec3 direction = ray * shrink, air = clear_sky(direction);
    Shared seen = Shared(1.0 / shrink, air, sheen(direction, vec3(0.0, 1.0, 0.0), 40.0),
                         mix(zenith, air, 1.0 / (1.2 + 6.0 * abs(direction.y))));
    float middle = split ? near : 0.5 * (depth.y + depth.z);
    Spot spot = spot_of(ray * middle, middle * seen.stretch);
    Shape ground = read_shape(on_level(shape, spot, step(0.5, spot.coarser)));
    // A pixel at the foot of a wall must not take its kind from the water beside it.
    ground.shore = max(ground.shore, (eye.y + ray.y * middle) / spot.step - 1.0);
    Shape behind = ground;
    if (split) behind.shore = eye.y + ray.y * far < 1e-4 * far ? -SHORE_RANGE : SHORE_RANGE;
    float white = foam(ground, -0.1 * spot.step);
    vec4 first = ground_at(split ? 0.0 : -1.5, split ? near : depth.x, seen, ground, white);
    vec4 last = ground_at(split ? 0.0 : 1.5, split ? far : depth.w, seen, behind, split ? 0.0 : white);
#if FROM == SKYLINE || FROM == MIXED
    vec4 sky = vec4(textureLod(backdrop, in_picture, 0.0).rgb, 0.0);
    if (far > 0.5 * SKY_DEPTH) last = sky;
    if (near > 0.5 * SKY_DEPTH) first = sky;
#endif

    float width = near * pixel_angle, facing = max(abs(dot(ground.normal, direction)), 0.03);
    float blur = blur_for(width * width / facing) + 0.6;
    float open = openness(ground), steep = steepness(ground.normal), wooded = woodedness(ground);
    float aside = abs(ground.normal.x) - abs(ground.normal.z);
    bool wet = open > 0.0, broad = FROM < NEAR && near > BROAD_FROM;
    Face face = Face(steep > 0.5 && !broad && !wet, aside > 0.0);
    int layer = wet ? WAVES : broad ? RELIEF : face.steep ? CLIFF : wooded > 0.5 ? CANOPY : LEVEL_GROUND;
    vec4 weights = grain_weights(ground, 1.9 * on_face(face, light_from));
    if (broad) weights = vec4(light_from.xz * (0.8 - 0.65 * ground.normal.y), 0.1, 0.0);
    if (wet) weights = vec4(direction.xz * open * (0.4 + seen.shine.x + 3.0 * seen.shine.y), 0.4 * (1.0 - open), 0.0);
    // Detail fades towards where it changes, which hides the seams.
    float seam = wet || broad ? 1.0 : face.steep ? min(2.0 * steep - 1.0, 8.0 * abs(aside)) : 1.0 - 2.0 * steep;
    weights *= 0.5 * min(0.3 + 1.4 * seam, 1.0) * min(abs(near - BROAD_FROM) / 120.0, 1.0);

    vec3 tiles = broad ? vec3(broad_tiles.x, 0.0, broad_tiles.y) : TILES;
    vec2 origin = broad ? broad_origin : on_face(face, grain_origin) + (wet ? wave_phase : 0.0);
    vec2 heading = on_face(face, ray * tiles), turn = on_face(face, ray_right * tiles);
    blur -= broad ? 3.6 : 0.0;
    vec4 coarse = vec4(0.0);
#if FROM == CLOSE || FROM == MIXED
    // Where its texels would show as squares, the detail is filtered, and a finer one is added.
    vec4 ends[2] = vec4[](textureLod(detail, vec3(origin + (heading - turn) * depth.x, layer), max(blur, 0.0)),
                          textureLod(detail, vec3(origin + (heading + turn) * depth.w, layer), max(blur, 0.0)));
    if (width < CLOSE_PIXEL) {
        coarse = mix(vec4(dot(2.0 * ends[0] - 1.0, weights)), vec4(dot(2.0 * ends[1] - 1.0, weights)), share);
        weights *= vec4(1.0, 1.0, 1.0, 0.0) * min(2.0 - 2.0 * width / CLOSE_PIXEL, 0.9);
        origin *= FINER;
        heading *= FINER;
        turn *= FINER;
        blur += log2(FINER);
    }
#endif
    int level = int(clamp(blur, 0.0, 9.0)), texels = DETAIL_SIZE >> level;
    origin = (origin + 32.0) * float(texels);  // kept positive, to round down
    heading *= float(texels);
    turn *= float(texels);
    coarse -= dot(weights, vec4(1.0));
    weights *= 2.0;
    for (int i = 0; i < 4; i++) {
        vec2 texel = origin + (heading + turn * FROM_MIDDLE[i]) * (FROM < NEAR ? min(depth[i], reach) : depth[i]);
        vec4 grain = texelFetch(detail, ivec3(ivec2(texel) & (texels - 1), layer), level);
        vec4 ground = mix(first, last, share[i]);
        vec3 shown = ground.rgb * max(1.0 + ground.a * (dot(grain, weights) + coarse[i]), 0.1);
        colours[i] = pack_levels(min(shown * 255.0 + (0.5 + dither(pixel_of(i))), 255.0));
    }
}
