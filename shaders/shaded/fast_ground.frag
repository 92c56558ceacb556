// Reads the hits, the maps, the detail texture and the backdrop. Writes ground and water, a block
// of sixteen pixels in each fragment. Each has its own depth, detail and silhouette, while the
// material is worked out at a few places in the block and interpolated.
//
// WITH_SKY, WITH_FAR and WITH_CLOSE say what the block may hold. The first includes cloud.

#include "lib/display.glsl"
#include "lib/hits.glsl"
#include "lib/packed.glsl"
#include "shaded/material.glsl"

uniform sampler2D backdrop;

const float FINER = 8.0;  // the detail's second scale, on close ground
const float BROAD_FROM = 520.0;  // the depth at which the detail is spread wide
// A span is lit at two places. Near ground is magnified, so there it has two rows, and far ground one.
const int SPANS = WITH_FAR == 1 ? 4 : 2, ROWS = 4 / SPANS;
const int SKY_HIT = 0x358637bd;  // the bits of 1 / SKY_DEPTH

// Something smooth, read at the block's middle, and how it changes to the next pixel.
struct Sloped {
    vec4 middle, across, down;
};

Sloped sloped(vec4 middle) { return Sloped(middle, 0.25 * dFdx(middle), 0.25 * dFdy(middle)); }
vec4 sloped_at(Sloped it, vec2 off) { return it.middle + off.x * it.across + off.y * it.down; }

// Clouds have sharp level edges, which the slope to the next block would show as steps.
Sloped read_small(sampler2D small) {
    vec2 aside = vec2(0.0, 1.5 / size.y);
    vec4 upper = textureLod(small, in_picture - aside, 0.0), lower = textureLod(small, in_picture + aside, 0.0);
    return Sloped(0.5 * (upper + lower), 0.125 * dFdx(upper + lower), (lower - upper) * (1.0 / 3.0));
}

// What a block's pixels have in common.
float stretch;  // a ray's length at depth 1
float near, far;
bool parted;  // by a silhouette
vec3 air, mirrored;
vec3 through[2];  // the air, to `near` and to `far`
vec2 shine;
Shape ground;
vec2 unshaded;  // what the clouds leave of the sunlight, at `near` and at `far`
float cloud_from;  // see `cloud_before`
Sloped far_sky, cloud, waterline;  // the last has the shore and the foam

// Unfiltered, and so much cheaper than the shape.
float rough_shore(Spot spot) {
    ivec2 texel = ivec2(floor(spot.place * ring_side + 0.5)) & (int(ring_side) - 1);
    return read_shape(texelFetch(shape, ivec3(texel, spot.level), 0)).shore;
}

// In display colours, and in alpha how much of its detail shows. `off` is in pixels from the middle.
// A `hidden` place lies behind a silhouette.
vec4 lit_place(vec2 off, float depth, bool hidden) {
    vec3 offset = (ray + off.x * ray_right + off.y * ray_down) * depth;
    Spot spot = seen_at(offset.xz, depth * stretch);
    vec4 texel = lit_at(spot);

    // Where the block reaches over much ground, the shore that was read for it will not do.
    bool behind = parted && depth > 0.5 * (near + far);
    vec2 shore = sloped_at(waterline, off).xy;
    Shape here = ground;
    if (WITH_FAR == 1) here.shore = far > 1.03 * near ? rough_shore(spot) : shore.x;
    else here.shore = !hidden ? shore.x : eye.y + offset.y < sea + 1e-4 * depth ? -SHORE_RANGE : SHORE_RANGE;
    float sunny = behind ? unshaded.y : unshaded.x;
    vec3 colour = water(land(texel, here, sunny), texel, openness(here), shine, vec4(mirrored, sunny));
    colour = foamed(colour, texel, sunny, behind ? 0.0 : clamp(shore.y, 0.0, 1.0));

    vec3 clear = behind ? through[1] : through[0];
    vec4 before = WITH_SKY == 1 ? max(sloped_at(cloud, off), 0.0) * clamp(depth * cloud_from - 0.85 / 0.15, 0.0, 1.0) : vec4(0.0);
    float open = max(1.0 - before.a, 0.0);
    vec4 shown = vec4(tone_map((mix(air, colour, clear) * open + before.rgb) * exposure), clear.g * open);
    return WITH_SKY == 1 && depth > 0.5 * SKY_DEPTH ? vec4(max(sloped_at(far_sky, off).rgb, 0.0), 0.0) : shown;
}

int least(ivec4 four) { return min(min(four.x, four.y), min(four.z, four.w)); }
int most(ivec4 four) { return max(max(four.x, four.y), max(four.z, four.w)); }

// The ground that only partly covers a pixel here, found at the neighbour that its hit points to.
// Of several such pixels, the most covered speaks for all.
int fringe_hit(ivec4 hit[4]) {
    ivec4 marks = ivec4(0);
    for (int row = 0; row < 4; row++) marks = max(marks, (hit[row] & 255) << 4 | 4 * row + ivec4(0, 1, 2, 3));
    int mark = most(marks);
    ivec2 beside = start_of(0) + ivec2(mark & 3, mark >> 2 & 3) + hit_side(mark >> 4);
    int found = hit_at(clamp(beside, ivec2(0), ivec2(size) - 1));
    // That may lie on the silhouette too.
    if ((found & 255) != 0) found = max(found, most(max(max(hit[0], hit[1]), max(hit[2], hit[3]))));
    return mark > 15 ? max(found, SKY_HIT) : SKY_HIT;
}

// The two places at which a span is lit: across a silhouette, the nearest and the farthest, and
// elsewhere the two sides between which the ground stretches most.
struct Span {
    bool split, by_rows;
    vec2 nearness;
    vec2 apart;  // in pixels, from its middle to the second place
};

Span span_of(ivec4 upper, ivec4 lower, int fringe) {
    ivec4 both = upper | lower;
    int nearest = max(most(max(upper, lower)), ((both.x | both.y | both.z | both.w) & 255) == 0 ? SKY_HIT : fringe);
    vec2 ends = intBitsToFloat(ivec2(nearest, max(least(min(upper, lower)), SKY_HIT)));
    bool split = ends.x - ends.y > ends.y * (0.03 + 2.0 * ends.x);
    vec4 top = intBitsToFloat(max(upper, SKY_HIT)), bottom = intBitsToFloat(max(lower, SKY_HIT));
    vec2 columns = 0.5 * (top.xw + bottom.xw), rows = 0.5 * vec2(top.y + top.z, bottom.y + bottom.z);
    bool by_rows = ROWS == 2 && !split && abs(rows.y - rows.x) > abs(columns.y - columns.x) + 3.0 * ends.x * pixel_angle;
    return Span(split, by_rows, split ? ends : by_rows ? rows : columns, split ? vec2(0.0) : by_rows ? vec2(0.0, 0.5) : vec2(1.5, 0.0));
}

// Where the block reads the detail texture, and what it makes of a texel.
struct Detail {
    int layer;
    float blur;
    vec2 origin, heading, right, down;  // the last three for each unit of depth
    vec4 weights;
};

Detail detail_of(vec3 direction, float chop) {
    float width = near * pixel_angle, facing = max(abs(dot(ground.normal, direction)), 0.03);
    // Each pixel takes one texel, unfiltered. Where the ground only creeps by, that would flicker, so
    // there the detail is coarser and fainter.
    float creeping = near < BROAD_FROM ? clamp(near / 130.0 - 0.9, 0.0, 1.0) : 0.0;
    float open = openness(ground), steep = steepness(ground.normal);
    float aside = abs(ground.normal.x) - abs(ground.normal.z);
    bool wet = open > 0.0, broad = WITH_FAR == 1 && near > BROAD_FROM;
    Face face = Face(steep > 0.5 && !wet, aside > 0.0);
    vec4 weights = grain_weights(ground, 1.9 * on_face(face, light_from));
    if (broad) weights = vec4(on_face(face, light_from) * (0.8 - 0.65 * ground.normal.y), 0.1, 0.0);
    if (wet) weights = vec4(direction.xz * open * (0.2 + chop) * (0.4 + shine.x + 3.0 * shine.y), 0.4 * (1.0 - open), 0.0);
    // Far waves are seen edge on, and would only show as streaks.
    if (wet && broad) weights *= min(3.0 * facing, 0.8);
    // Detail fades towards where it changes, which hides the seams.
    float seam = wet || broad ? 1.0 : face.steep ? min(2.0 * steep - 1.0, 8.0 * abs(aside)) : 1.0 - 2.0 * steep;
    weights *= (0.5 - 0.355 * creeping) * min(0.3 + 1.4 * seam, 1.0) * min(abs(near - BROAD_FROM) / 120.0, 1.0);

    vec3 tiles = broad ? broad_tiles.xxy : TILES;
    return Detail(wet ? WAVES : broad ? RELIEF : face.steep ? CLIFF : woodedness(ground) > 0.5 ? CANOPY : LEVEL_GROUND,
                  blur_for(width * width / facing) + 0.6 + 1.6 * creeping - (broad ? 3.6 : 0.0),
                  broad ? on_face(face, broad_place(vec3(0.0))) : on_face(face, grain_origin) + (wet ? wave_phase : 0.0),
                  on_face(face, ray * tiles), on_face(face, ray_right * tiles), on_face(face, ray_down * tiles), weights);
}

vec2 detail_place(Detail it, vec2 off, float depth) { return it.origin + (it.heading + off.x * it.right + off.y * it.down) * depth; }

void main() {
    locate();
    ivec4 hit[4];
    for (int row = 0; row < 4; row++) hit[row] = four_hits(start_of(row));
    int fringe = fringe_hit(hit);
    Span span[SPANS];
    vec2 ends = vec2(0.0, 1e9);
    float mean = 0.0;
    for (int n = 0; n < SPANS; n++) {
        span[n] = span_of(hit[n * ROWS], hit[n * ROWS + ROWS - 1], fringe);
        vec2 own = span[n].nearness;
        ends = vec2(max(ends.x, max(own.x, own.y)), min(ends.y, min(own.x, own.y)));
        mean += (own.x + own.y) / float(2 * SPANS);
    }
    near = 1.0 / ends.x;
    far = 1.0 / ends.y;
    parted = far > 1.12 * near + 2.0;

    float shrink = inversesqrt(dot(ray, ray)), middle = parted ? near : 1.0 / mean;
    vec3 direction = ray * shrink;
    stretch = 1.0 / shrink;
    air = clear_sky(direction);
    mirrored = mix(0.9 * skylight, air, 1.0 / (1.2 + 6.0 * abs(direction.y)));
    shine = sheen(direction, vec3(0.0, 1.0, 0.0), 40.0);
    through = vec3[](transmitted(ray * middle, middle * stretch), transmitted(ray * far, far * stretch));
    unshaded = vec2(past_clouds(ray * middle), past_clouds(ray * (WITH_FAR == 1 ? far : middle)));
    Sloped found = read_small(clouds);
    cloud = sloped(cloud_light(found.middle, air));
    cloud.down = (cloud_light(sloped_at(found, vec2(0.0, 1.5)), air) - cloud.middle) * (1.0 / 1.5);
    cloud_from = found.middle.z * stretch / max(150.0 * found.middle.w, 1e-4);
    far_sky = read_small(backdrop);
    Spot spot = seen_at(ray.xz * middle, middle * stretch);
#if WITH_FAR == 1
    ground = read_shape(shape_on(spot, step(0.5, spot.coarser)));
#else
    // A near shore is sharp, so it is read for each span.
    vec4 shapes[2];
    for (int n = 0; n < 2; n++) {
        float depth = span[n].split ? 1.0 / span[n].nearness.x : 2.0 / (span[n].nearness.x + span[n].nearness.y);
        shapes[n] = shape_on(seen_at((ray.xz + float(2 * n - 1) * ray_down.xz) * depth, 0.0), 0.0);
    }
    ground = read_shape(0.5 * (shapes[0] + shapes[1]));
#endif
    // Light and shores follow the next block's, if that shows the same ground.
    vec2 joined = step(abs(vec2(dFdx(near), dFdy(near))) + abs(vec2(dFdx(far), dFdy(far))), vec2(0.16 * near));
    // Surf that is narrower than a few blocks would show them.
    float room = clamp(1.4 - 9.0 * fwidth(ground.shore), 0.0, 1.0);
    waterline = sloped(vec4(ground.shore, room * foam(ground, 0.1 - 0.1 * spot.step), 0.0, 0.0));
    waterline.across *= joined.x;
    waterline.down *= joined.y;
#if WITH_FAR == 0
    waterline.down.x = read_shape(shapes[1]).shore - ground.shore;
#endif

    vec4 first[SPANS], last[SPANS];
    for (int n = 0; n < SPANS; n++) {
        vec2 off = vec2(0.0, float(ROWS * n) + 0.5 * float(ROWS) - 2.0), depths = 1.0 / span[n].nearness;
        first[n] = lit_place(off - span[n].apart, depths.x, false);
        last[n] = lit_place(off + span[n].apart, depths.y, span[n].split && depths.y > 1.12 * depths.x + 2.0);
    }

    Detail grain = detail_of(direction, choppiness(ground, 0.0));
    float scale = 1.0;
#if WITH_CLOSE == 1
    // Where its texels would show as squares, the detail is filtered, and a finer one is added.
    float width = near * pixel_angle, blur = max(grain.blur, 0.0);
    vec4 weights = width < CLOSE_PIXEL ? grain.weights : vec4(0.0);
    vec2 broad[2];
    for (int n = 0; n < 2; n++) {
        Span own = span[n * (SPANS - 1)];
        vec2 off = vec2(0.0, (float(2 * n) - 1.0) * (2.0 - 0.5 * float(ROWS)));
        for (int end = 0; end < 2; end++) {
            vec2 place = detail_place(grain, off + float(2 * end - 1) * own.apart, 1.0 / own.nearness[end]);
            broad[n][end] = dot(2.0 * textureLod(detail, vec3(place, grain.layer), blur) - 1.0, weights);
        }
    }
    for (int n = 0; n < SPANS; n++) {
        vec2 own = mix(broad[0], broad[1], float(n) / float(SPANS - 1));
        first[n].rgb *= max(1.0 + first[n].a * own.x, 0.1);
        last[n].rgb *= max(1.0 + last[n].a * own.y, 0.1);
    }
    if (width < CLOSE_PIXEL) {
        grain.weights *= vec4(1.0, 1.0, 1.0, 0.0) * (1.0 - 0.55 * woodedness(ground)) * min(2.0 - 2.0 * width / CLOSE_PIXEL, 0.9);
        scale = FINER;
        grain.blur += log2(FINER);
    }
#endif

    int level = int(clamp(grain.blur, 0.0, 9.0)), texels = DETAIL_SIZE >> level;
    grain.origin = (grain.origin * scale + 32.0) * float(texels);  // kept positive, to round down
    scale *= float(texels);
    grain.heading *= scale;
    grain.right *= scale;
    grain.down *= scale;
    float plain = -255.0 * dot(grain.weights, vec4(1.0));
    grain.weights *= 510.0;

    for (int row = 0; row < 4; row++) {
        Span own = span[row / ROWS];
        vec4 left = first[row / ROWS], right = last[row / ROWS];
#if WITH_FAR == 0
        // A span gives one slope. The other is the way to the next block, or to the block's other span.
        vec3 halves[2] = vec3[](first[0].rgb + last[0].rgb, first[1].rgb + last[1].rgb);
        vec3 across = dFdx(halves[row / 2]) * (0.1875 * joined.x);
        vec3 down = (halves[1] - halves[0]) * (parted ? 0.0 : 0.25 * float(row & 1) - 0.125);
        vec4 level_with = (row & 1) == 0 ? left : right;
        left = own.by_rows ? vec4(max(level_with.rgb - across, 0.0), level_with.a) : vec4(max(left.rgb + down, 0.0), left.a);
        right = own.by_rows ? vec4(max(level_with.rgb + across, 0.0), level_with.a) : vec4(max(right.rgb + down, 0.0), right.a);
#endif
        vec4 nearness = intBitsToFloat(max(hit[row], SKY_HIT)), cover = vec4(hit[row] & 252) * (1.0 / 252.0);
        vec4 covered = nearness + max(intBitsToFloat(fringe) - nearness, 0.0) * cover;
        vec4 share = own.split ? (own.nearness.x - covered) * (1.0 / (own.nearness.x - own.nearness.y)) : vec4(0, 1, 2, 3) / 3.0;
        vec4 depth = 1.0 / (WITH_SKY == 1 ? max(nearness, 1e-4) : nearness), marks;
        for (int i = 0; i < 4; i++) {
            ivec2 texel = ivec2(detail_place(grain, vec2(FROM_MIDDLE[i], FROM_MIDDLE[row]), depth[i])) & (texels - 1);
            marks[i] = dot(texelFetch(detail, ivec3(texel, grain.layer), level), grain.weights);
        }
        right -= left;
        vec4 bright = max(255.0 + (left.a + right.a * share) * (marks + plain), 25.0), dither = dither_of(row);
        put(row, min((left.r + right.r * share) * bright + dither, 255.0), min((left.g + right.g * share) * bright + dither, 255.0),
            min((left.b + right.b * share) * bright + dither, 255.0));
    }
}
