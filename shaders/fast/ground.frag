// Reads the hits, the ready-lit map, the detail texture and the backdrop. Writes ground and water,
// in display colours. Each pixel has its own depth, detail and silhouette, while light is looked up
// for two of every four and interpolated for the others.

#include "air.glsl"
#include "four.glsl"
#include "grain.glsl"
#include "maps.glsl"
#include "sky.glsl"

uniform sampler2D lit, clouds;

out ivec4 colours;

// Ground seen through the haze and over the backdrop: its colour, and how much detail shows.
vec4 ground_at(float pixels, float depth, vec3 backdrop, vec2 water, out float kind) {
    vec2 ray = view.xy + pixels * picture.zw;
    vec4 found = texture(lit, map_uv(eye.xz + vec2(ray.x, 1.0) * depth));
    bool wet = eye.y + ray.y * depth < 0.02;
    kind = wet ? min(found.a, LIT_SHORE) : max(found.a, LIT_SHORE);
    float open = max(1.0 - kind / LIT_SHORE, 0.0), glint = water.y * open * open;
    vec3 colour = mix(found.rgb, shown_sky, water.x * open) + shown_sun * glint;
    float contrast = min(0.1 + 1.2 * abs(kind - LIT_SHORE) * (1.0 - 0.6 * open), 0.44) + 0.5 * glint;

    float far = haziness(depth), solid = FROM == OPAQUE ? 1.0 : solidity(depth);
    far *= 1.7 - 0.9 * far;  // close to what it would give in linear light
    colour = mix(colour, shown_haze, far);
    return vec4(FROM == OPAQUE ? colour : mix(backdrop, colour, solid), contrast * (1.0 - far) * solid);
}

// For water in this direction: how much sky it mirrors, and how much sun.
vec2 water_in_view() {
    float grazing = max(1.0 + view.y, 0.0);
    grazing *= grazing;
    vec2 off_sun = (vec2(view.x, -view.y) * sun.z - sun.xy) * vec2(13.0, 5.0);
    return vec2(0.7 * grazing * grazing, 0.5 / (1.0 + dot(off_sun, off_sun)));
}

void main() {
    ivec4 hit = four_hits(view.zw, picture.xy);
    vec4 depth = min(four_ranges(hit), float(DEPTH));  // there, ground is all backdrop
    float near = min(min(depth.x, depth.y), min(depth.z, depth.w));
    float far = max(max(depth.x, depth.y), max(depth.z, depth.w));

    float width = near * eye.w, run = min(abs(depth.y - depth.x), abs(depth.w - depth.z));
    float stretch = width + min(run + abs(dFdy(near)), 40.0 * width);
    int level = int(clamp(blur_for(width * stretch) + 0.55 + 0.03 * stretch / width, 0.0, 9.0));

    // Ground that only partly covers a pixel here is found at the neighbour that the hit points to.
    ivec4 marks = (hit & 511) << 2 | ivec4(0, 1, 2, 3);
    int most = max(max(marks.x, marks.y), max(marks.z, marks.w));
    vec2 toward = hit_side(most >> 2) + vec2(float(most & 3) - 1.5, 0.0);
    float fringe = hit_range(texture(hits, view.zw + toward * picture.xy).r);
    fringe = most > 3 ? min(fringe, far) : far;
    near = min(near, fringe);

    // Light comes from the two ends or, across a silhouette, from the nearest and the farthest.
    bool split = far - near > 2.0 + 0.03 * near;
    vec4 cover = vec4((hit >> 2) & 127) / 127.0;
    vec4 share = split ? (mix(depth, min(depth, fringe), cover) - near) / (far - near) : vec4(0, 1, 2, 3) / 3.0;
    vec4 left = at_first(clouds, view.zw, picture.xy), right = at_last(clouds, view.zw, picture.xy);
    vec2 water = water_in_view();
    float kind, far_kind;
    vec4 first = ground_at(split ? 0.0 : -1.5, split ? near : depth.x, left.rgb, water, kind);
    vec4 last = ground_at(split ? 0.0 : 1.5, split ? far : depth.w, right.rgb, water, far_kind);

    Face face = Face(kind > LIT_CLIFF, kind > LIT_CLIFF_ASIDE, kind < LIT_SHORE);
    int texels = DETAIL_SIZE >> level, layer = layer_of(face);
    vec2 origin = (tile_origin(face) + 32.0) * float(texels);  // kept positive, to round down
    vec2 heading = on_face(face, vec3(view.xy, 1.0) * TILES) * float(texels);
    vec2 turn = on_face(face, vec3(picture.zw, 0.0) * TILES) * float(texels);
    float calm = (LIT_CLIFF - kind) / (LIT_CLIFF - LIT_SHORE);  // of level ground
    vec4 weights = face.wet ? vec4(0.0, -1.0, 0.0, 0.0)
        : vec4(0.85 * on_face(face, sun),
               face.steep ? vec2(0.7, patterns.x) : vec2(1.3 - 0.8 * calm, patterns.y * calm * calm));
    weights.xyz *= face.wet ? 1.0 : rockiness();
    float jitter = level == 0 ? 1.0 : 0.0;
    // Detail fades towards where the face changes, which hides the seam.
    weights *= min(0.15 + 15.0 * min(abs(kind - LIT_CLIFF), abs(kind - LIT_CLIFF_ASIDE)), 1.0);
    float middle = dot(weights, vec4(1.0));
    weights *= 2.0;
    for (int i = 0; i < 4; i++) {
        // Dithering the borders of texels stands in for filtering them, at a third of the cost.
        float speck = dither(pixel_of(i));
        vec2 texel = origin + (heading + turn * FROM_MIDDLE[i]) * depth[i] + jitter * vec2(speck, FROM_MIDDLE[i] / 4.0);
        vec4 grain = texelFetch(detail, ivec3(ivec2(texel) & (texels - 1), layer), level);
        vec4 ground = mix(first, last, share[i]);
        vec3 shown = ground.rgb * max(1.0 + ground.a * (dot(grain, weights) - middle), 0.1);
#if NIGHT
        float clear = left.a * (1.0 - mix(solidity(depth[i]), 1.0, cover[i]));
        shown = sharp_sky(vec4(shown, clear), view.xy + picture.zw * FROM_MIDDLE[i]);
#endif
        colours[i] = pack_levels(min(shown * 255.0 + (FROM == OPAQUE ? 0.5 : 0.5 + speck), 255.0));
    }
}
