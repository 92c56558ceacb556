// Reads the hits, the maps, the detail texture and the backdrop. Writes ground and water, a block
// of eight pixels in each fragment. Each has its own depth, detail and silhouette, while the
// material is worked out at a few places in the block and interpolated.

#include "lib/display.glsl"
#include "lib/hits.glsl"
#include "lib/packed.glsl"
#include "shaded/material.glsl"

uniform sampler2D backdrop;

in vec3 ray;
in vec2 in_picture;

const float FINER = 8.0;  // the detail's second scale, on close ground
const float BROAD_FROM = 520.0;  // the depth at which the detail is spread wide

// What a block's pixels have in common.
struct Shared {
    float stretch;  // a ray's length at depth 1
    vec3 air;
    vec2 shine;
    vec3 mirrored;
    vec3 sky;
    Shape ground;
    float white;  // of foam
    float sunny;  // what the clouds leave of the sunlight
    vec4 cloud;   // as light
    float cloud_from;  // see `cloud_before`
};

Spot spot_of(vec3 offset, float range) {
    return FROM >= NEAR ? Spot((eye.xz + offset.xz * (1.0 - 0.9 / sharp_reach)) / ring_side, 0.0, 0.0, 1.0) : seen_at(offset.xz, range);
}

// In display colours, and in alpha how much of its detail shows.
vec4 ground_at(vec3 way, float depth, Shared seen, Shape ground, float white) {
    vec3 offset = way * depth;
    Spot spot = spot_of(offset, depth * seen.stretch);
    vec4 texel = FROM >= NEAR ? lit_on(spot, 0.0) : lit_at(spot);
    vec3 colour = water(land(texel, ground, seen.sunny), texel, openness(ground), seen.shine, vec4(seen.mirrored, seen.sunny));
    vec3 through = transmitted(offset, depth * seen.stretch);
    vec4 cloud = seen.cloud * clamp(depth * seen.cloud_from - 0.85 / 0.15, 0.0, 1.0);
    colour = mix(seen.air, foamed(colour, texel, seen.sunny, white), through) * (1.0 - cloud.a) + cloud.rgb;
    return vec4(tone_map(colour * exposure), through.g * (1.0 - cloud.a));
}

float least(vec4 four) { return min(min(four.x, four.y), min(four.z, four.w)); }
float most(vec4 four) { return max(max(four.x, four.y), max(four.z, four.w)); }

// The depth of the ground that only partly covers a pixel here, found at the neighbour that its hit
// points to. Of several such pixels, the most covered speaks for all.
float fringe_depth(ivec4 hit[2]) {
    ivec4 marks = max((hit[0] & 255) << 3 | ivec4(0, 1, 2, 3), (hit[1] & 255) << 3 | ivec4(4, 5, 6, 7));
    int mark = max(max(marks.x, marks.y), max(marks.z, marks.w));
    ivec2 beside = start_of(0) + ivec2(mark & 3, mark >> 2 & 1) + hit_side(mark >> 3);
    float depth = hit_depth(hit_at(clamp(beside, ivec2(0), ivec2(size) - 1)));
    return mark > 7 ? depth : SKY_DEPTH;
}

// The two places at which some pixels are lit: across a silhouette, the nearest and the farthest,
// and elsewhere the two sides between which the ground stretches most.
struct Span {
    float near, far;
    bool split, by_rows;
    vec2 depths;
    vec3 apart;  // from the middle ray to the second place's
};

Span span_of(vec4 upper, vec4 lower, float fringe) {
    float near = min(least(min(upper, lower)), fringe), far = most(max(upper, lower));
    bool split = far - near > 2.0 + 0.03 * near;
    vec4 columns = 0.5 * (upper + lower);
    vec2 rows = 0.5 * vec2(upper.y + upper.z, lower.y + lower.z);
    float across = abs(columns.w - columns.x) + 3.0 * near * pixel_angle;
    bool by_rows = FROM >= NEAR && (split || abs(rows.y - rows.x) > across);
    return Span(near, far, split, by_rows, split ? vec2(near, far) : by_rows ? rows : columns.xw,
                split ? vec3(0.0) : by_rows ? 0.5 * ray_down : 1.5 * ray_right);
}

// `down` is in pixels from the block's middle.
void light(Span span, float down, Shared seen, out vec4 first, out vec4 last) {
    vec3 middle = ray + down * ray_down;
    Shape behind = seen.ground;
    if (span.split) behind.shore = eye.y + middle.y * span.far < sea + 1e-4 * span.far ? -SHORE_RANGE : SHORE_RANGE;
    // The cloud was read for the block's middle, and follows the next block's from there.
    vec4 across = dFdx(seen.cloud) * (span.split || span.by_rows ? 0.0 : 0.375);
    seen.cloud = max(seen.cloud - across + 0.5 * down * dFdy(seen.cloud), 0.0);
    first = ground_at(middle - span.apart, span.depths.x, seen, seen.ground, seen.white);
    seen.cloud = max(seen.cloud + 2.0 * across, 0.0);
    last = ground_at(middle + span.apart, span.depths.y, seen, behind, span.split ? 0.0 : seen.white);
#if FROM == SKYLINE || FROM == MIXED
    vec3 sky = seen.sky + 0.25 * down * dFdy(seen.sky), aside = 0.25 * dFdx(seen.sky);
    if (span.far > 0.5 * SKY_DEPTH) last = vec4(span.split ? sky : sky + aside, 0.0);
    if (span.near > 0.5 * SKY_DEPTH) first = vec4(sky - aside, 0.0);
#endif
}

void main() {
    ivec4 hit[2] = ivec4[](four_hits(start_of(0)), four_hits(start_of(1)));
    vec4 depth[2] = vec4[](hit_depths(hit[0]), hit_depths(hit[1]));
    float fringe = fringe_depth(hit);
    Span block = span_of(depth[0], depth[1], fringe);
    float near = block.near, width = near * pixel_angle;

    float shrink = inversesqrt(dot(ray, ray)), middle = block.split ? near : 0.5 * (block.depths.x + block.depths.y);
    vec3 direction = ray * shrink, air = clear_sky(direction);
    Spot spot = spot_of(ray * middle, middle / shrink);
    Shape ground = read_shape(shape_on(spot, step(0.5, spot.coarser)));
    vec4 cloud = textureLod(clouds, in_picture, 0.0);
    float chop = choppiness(ground, 0.0);
    Shared seen = Shared(1.0 / shrink, air, sheen(direction, vec3(0.0, 1.0, 0.0), 40.0),
                         mix(0.9 * skylight, air, 1.0 / (1.2 + 6.0 * abs(direction.y))),
                         textureLod(backdrop, in_picture, 0.0).rgb, ground, foam(ground, 0.1 - 0.1 * spot.step),
                         past_clouds(ray * middle), cloud_light(cloud, air), cloud.z / (shrink * max(150.0 * cloud.w, 1e-4)));

    // Near ground is magnified, so there two places serve the whole block. Far ground has two a row.
    Span span[2] = Span[](block, block);
    vec4 first[2], last[2];
    vec3 drift = vec3(0.0);
#if FROM >= NEAR
    light(block, 0.0, seen, first[0], last[0]);
    first[1] = first[0];
    last[1] = last[0];
#else
    for (int row = 0; row < 2; row++) {
        span[row] = span_of(depth[row], depth[row], (hit[row] & 255) == ivec4(0) ? SKY_DEPTH : fringe);
        light(span[row], float(row) - 0.5, seen, first[row], last[row]);
    }
#endif

    float facing = max(abs(dot(ground.normal, direction)), 0.03);
    // Each pixel takes one texel, unfiltered. Where the ground only creeps by, that would flicker, so
    // there the detail is coarser and fainter.
    float creeping = near < BROAD_FROM ? clamp(near / 130.0 - 0.9, 0.0, 1.0) : 0.0;
    float blur = blur_for(width * width / facing) + 0.6 + 1.6 * creeping;
    float open = openness(ground), steep = steepness(ground.normal), wooded = woodedness(ground);
    float aside = abs(ground.normal.x) - abs(ground.normal.z);
    bool wet = open > 0.0, broad = FROM < NEAR && near > BROAD_FROM;
    Face face = Face(steep > 0.5 && !wet, aside > 0.0);
    int layer = wet ? WAVES : broad ? RELIEF : face.steep ? CLIFF : wooded > 0.5 ? CANOPY : LEVEL_GROUND;
    vec4 weights = grain_weights(ground, 1.9 * on_face(face, light_from));
    if (broad) weights = vec4(on_face(face, light_from) * (0.8 - 0.65 * ground.normal.y), 0.1, 0.0);
    if (wet) weights = vec4(direction.xz * open * (0.2 + chop) * (0.4 + seen.shine.x + 3.0 * seen.shine.y), 0.4 * (1.0 - open), 0.0);
    // Detail fades towards where it changes, which hides the seams.
    float seam = wet || broad ? 1.0 : face.steep ? min(2.0 * steep - 1.0, 8.0 * abs(aside)) : 1.0 - 2.0 * steep;
    weights *= (0.5 - 0.33 * creeping) * min(0.3 + 1.4 * seam, 1.0) * min(abs(near - BROAD_FROM) / 120.0, 1.0);

    vec3 tiles = broad ? broad_tiles.xxy : TILES;
    vec2 origin = broad ? on_face(face, broad_place(vec3(0.0))) : on_face(face, grain_origin) + (wet ? wave_phase : 0.0);
    vec2 heading = on_face(face, ray * tiles);
    vec2 right = on_face(face, ray_right * tiles), down = on_face(face, ray_down * tiles);
    blur -= broad ? 3.6 : 0.0;
    float scale = 1.0;
#if FROM == CLOSE || FROM == MIXED
    // Where its texels would show as squares, the detail is filtered, and a finer one is added.
    vec2 apart = on_face(face, block.apart * tiles);
    vec4 one = textureLod(detail, vec3(origin + (heading - apart) * block.depths.x, layer), max(blur, 0.0));
    vec4 other = textureLod(detail, vec3(origin + (heading + apart) * block.depths.y, layer), max(blur, 0.0));
    if (width < CLOSE_PIXEL) {
        for (int row = 0; row < 2; row++) {
            first[row].rgb *= max(1.0 + first[row].a * dot(2.0 * one - 1.0, weights), 0.1);
            last[row].rgb *= max(1.0 + last[row].a * dot(2.0 * other - 1.0, weights), 0.1);
        }
        weights *= vec4(1.0, 1.0, 1.0, 0.0) * (1.0 - 0.55 * wooded) * min(2.0 - 2.0 * width / CLOSE_PIXEL, 0.9);
        scale = FINER;
        blur += log2(FINER);
    }
#endif
#if FROM >= NEAR
    // On the other axis, the light follows the next block's, if that shows the same ground.
    vec2 range = vec2(near, block.far);
    vec2 leap = abs(mix(dFdy(range), dFdx(range), float(block.by_rows))) / range;
    vec3 both = first[0].rgb + last[0].rgb;
    drift = mix(0.25 * dFdy(both), 0.125 * dFdx(both), float(block.by_rows)) * step(leap.x + leap.y, 0.04);
#endif

    int level = int(clamp(blur, 0.0, 9.0)), texels = DETAIL_SIZE >> level;
    origin = (origin * scale + 32.0) * float(texels);  // kept positive, to round down
    scale *= float(texels);
    float plain = -dot(weights, vec4(1.0));
    weights *= 2.0;
    for (int row = 0; row < 2; row++) {
        vec4 cover = vec4((hit[row] >> 2) & 63) / 63.0;
        vec4 nearness = mix(1.0 / depth[row], max(1.0 / depth[row], 1.0 / fringe), cover);
        vec2 ends = 1.0 / span[row].depths;
        vec4 share = span[row].split ? (ends.x - nearness) * (1.0 / (ends.x - ends.y))
            : block.by_rows ? vec4(row) : vec4(0, 1, 2, 3) / 3.0;
        vec4 beside = block.by_rows ? FROM_MIDDLE : vec4(float(row) - 0.5);
        vec2 start = scale * (heading + (float(row) - 0.5) * down);
        for (int i = 0; i < 4; i++) {
            float away = FROM < NEAR ? min(depth[row][i], reach) : depth[row][i];
            vec2 texel = origin + (start + scale * right * FROM_MIDDLE[i]) * away;
            vec4 grain = texelFetch(detail, ivec3(ivec2(texel) & (texels - 1), layer), level);
            vec4 ground = first[row] + (last[row] - first[row]) * share[i];
            float bright = 255.0 * max(1.0 + ground.a * (dot(grain, weights) + plain), 0.1);
            vec3 shown = (ground.rgb + drift * beside[i]) * bright;
            put(i, row, clamp(shown + (0.5 + dither(pixel_of(i, row))), 0.0, 255.0));
        }
    }
}
