// Reads a lit bust whose eyes and mouth are shut. Writes it alive: it breathes, cocks its head,
// stares, speaks and beams in. From afar it is a shape against its own light, behind nearer ground.

#include "alien/frame.glsl"
#include "alien/skyline.glsl"
#include "lib/hash.glsl"
#include "retro/palette.glsl"

uniform sampler2D bust;
uniform vec4 eyes[MOST_EYES], mouths[MOST_MOUTHS];
uniform vec3 white;
uniform vec3 iris;   // its radius, and the pupil's half width and height
uniform vec4 pose;   // its turn right and up, its tilt, and its breath
uniform vec4 state;  // how far its mouth and its lids are open, its mood, and how far it is beamed
uniform vec2 gaze;
uniform float blink;  // where along its eyes a blink has got to
uniform float drift;
uniform float pixels;  // across the square

in vec4 place;
flat in vec4 shape, ink;

out vec4 colour;

#define afar shape.x  // 0 when it is met, and 1 when it is first seen
#define limp shape.y
#define teeth shape.zw
#define glow ink.rgb

float inside(float by) { return clamp(by * pixels / SIDE + 0.5, 0.0, 1.0); }

// Where on the still bust a place of the moving one lies.
vec2 at_rest(vec2 at) {
    float head = smoothstep(-1.25, -0.45, at.y), angle = pose.z * head;
    at.y -= pose.w;
    at += vec2(angle, -0.5 * angle * angle) * (at.y + 0.6) - vec2(0.5 * angle * angle, angle) * at.x;
    at -= pose.xy * head * (0.3 + 1.0 / (1.0 + 4.0 * dot(at, at)));
    at.y += 0.035 * at.x * head / (1.0 + 6.0 * at.x * at.x);  // no living face is even
    float loose = limp * smoothstep(0.5, 1.4, length(at));
    return at + 0.02 * loose * sin(vec2(2.0, 3.0) * drift + 4.0 * at.yx);
}

vec4 eye(vec2 at, vec4 form, vec3 lid) {
    float side = form.x > 0.0 ? sign(at.x) : 0.0;
    vec2 middle = vec2(side * form.x, form.y), from = (at - middle) / form.z;
    // Its eyes shut one after another.
    float open = state.y * smoothstep(0.1, 0.7, abs(blink - middle.x - 0.7 * middle.y));
    float outward = side * from.x, arch = 1.0 - from.x * from.x, mood = state.z;
    float seam = (form.w + 0.25 * max(-mood, 0.0)) * outward * 0.8 - 0.05;
    float curve = mix(arch, sqrt(max(arch, 0.0)), 0.5) * open * (1.05 + 0.2 * mood);
    float margin = min(curve - abs(from.y - seam), 1.0 - length(from));

    vec2 seen = from - gaze;
    float out_by = length(seen) / iris.x, sharp = form.z * iris.x;
    vec2 spoke = seen / (length(seen) + 1e-4);
    float fibres = 0.75 + 0.25 * sin(23.0 * spoke.x * spoke.y + 17.0 * spoke.x + 4.0 * out_by);
    vec3 ring = glow * fibres * (0.75 - 0.72 * min(out_by, 1.0)) * (1.0 - 0.5 * min(mood, 0.0));
    vec3 paint = white * max(0.3 * (1.0 - dot(from, from)), 0.0);
    paint += ring * inside((1.0 - out_by) * sharp);
    paint *= inside((length(seen / iris.yz) - 1.0) * min(iris.y, iris.z) * form.z);
    paint *= smoothstep(0.0, 0.45, margin);
    vec2 glint = (from - vec2(0.36, 0.34)) * vec2(1.0, 1.7);
    paint += vec3(0.25, 0.36, 0.55) * max(1.0 - 130.0 * dot(glint, glint), 0.0);
    paint += vec3(0.004, 0.008, 0.016) * smoothstep(0.3, 1.0, dot(from, vec2(0.7, 0.8)));
    return vec4(mix(0.3 * lid, displayed(paint), inside(margin * form.z)), smoothstep(-0.2, -0.02, margin));
}

// Moves `at` to where the lips were shut, and returns what shows between them.
vec4 mouth(inout vec2 at, vec4 form) {
    bool upright = form.z < 0.0;
    vec2 from = vec2(form.x > 0.0 ? abs(at.x) : at.x, at.y) - form.xy;
    from = upright ? from.yx : from;
    float across = from.x / abs(form.z), bend = across * across, drop = upright ? 0.5 : 0.8;
    float arch = max(1.0 - bend, 0.0), near = 1.0 / (1.0 + 60.0 * from.y * from.y);
    float curl = upright ? 0.0 : (0.14 * state.z - 0.04) * form.z * near * (bend - 0.3) / (1.0 + 0.3 * bend * bend * bend);
    float gap = mix(arch, sqrt(arch), 0.6) * (0.005 + form.w * state.x), down = curl - from.y;
    float top = down + (1.0 - drop) * gap, bottom = drop * gap - down;
    float shift = down > 0.0 ? drop * gap * exp(4.0 * min(bottom, 0.0)) : (drop - 1.0) * gap * exp(8.0 * min(top, 0.0));
    at += upright ? vec2(shift, 0.0) : vec2(0.0, shift - curl);

    // Teeth that crowd and lean, of which the light catches only a few.
    vec2 count = (from.x + 0.25 * across * vec2(top, bottom) * teeth.y) / (0.034 + 0.07 * teeth.x) + vec2(40.0, 60.5);
    count += 0.3 * abs(2.0 * fract(count * 0.31) - 1.0);
    vec2 row = abs(2.0 * fract(count) - 1.0), uneven = fract(floor(count) * floor(count) * 0.381);
    vec2 tip = teeth.x * vec2(1.0, 0.8) * (1.0 - (0.3 + 0.4 * teeth.y) * uneven) * (0.4 + 0.6 * arch);
    tip *= 1.0 - mix(row * row * row * row * row, sqrt(row), teeth.y);
    float tooth = max(inside(tip.x - top), inside(tip.y - bottom)) * sign(teeth.x), edge = min(top, bottom);
    vec2 own = top < tip.x + 0.005 ? vec2(row.x, uneven.x) : vec2(row.y, 0.5 + 0.5 * uneven.y);
    vec3 shown = glow * 0.05 * arch * state.x * smoothstep(0.02, 0.2, edge);
    vec3 ivory = mix(vec3(0.36, 0.4, 0.44), vec3(0.17, 0.16, 0.13), own.y) * (0.15 + 0.65 * arch + 0.3 * across);
    shown = mix(shown, ivory * (1.0 - 0.8 * own.x * own.x) * (0.1 + 0.9 * smoothstep(0.0, 0.05, edge)), tooth);
    return vec4(shown, 1.0) * inside(edge) * min(8.0 * arch, 1.0);
}

void main() {
    vec2 uv = RETRO == 1 ? (floor(place.zw * pixels) + 0.5) / pixels : place.zw, still = place_of(uv);
    float beamed = state.w;
    vec3 dice = random3(ivec2(uv * vec2(150.0, 16.0) + vec2(0.0, 9.0 * beamed)), 5);
    vec2 at = at_rest(still - vec2(0.0, 0.5 * beamed * beamed * dice.x)), shut = at;

    // Only the nearest mouth and the nearest eye can show.
    vec2 folded = vec2(abs(at.x), at.y);
    vec4 lips = mouths[0], lids = eyes[0];
    if (mouths[1].z != 0.0 && abs(folded.x - mouths[1].x) < abs(folded.x - lips.x)) lips = mouths[1];
    float least = 9.0;
    for (int i = 0; i < MOST_EYES; i++) {
        vec2 to = folded - eyes[i].xy;
        float gap = dot(to, to) / (eyes[i].z * eyes[i].z + 1e-9);
        lids = gap < least ? eyes[i] : lids;
        least = min(least, gap);
    }
    float level = log2(float(textureSize(bust, 0).x) / pixels) - 0.3;
    vec4 within = mouth(shut, lips);
    colour = textureLod(bust, uv_of(shut), level);
    colour.rgb = (colour.rgb * (1.0 - within.a) + within.rgb) * (1.0 - 0.7 * afar);
    vec4 seen = eye(at, lids, colour.rgb);
    colour.rgb = mix(colour.rgb, seen.rgb, seen.a);
    colour.rgb += sqrt(glow) * afar * max(1.0 - 0.4 * least, 0.0) * colour.a;

    float there = 1.35 * (1.0 - beamed) - dice.y;
    colour.rgb = mix(0.6 * sqrt(glow) * colour.a, colour.rgb, smoothstep(0.05, 0.35, there));
    colour *= smoothstep(0.0, 0.1, there);
    float shown = in_view(uv) * ink.a;

#if RETRO
    colour = vec4(dithered(10.0 * dot(colour.rgb, vec3(0.35, 0.4, 0.3)), uv * pixels), 1.0) * step(0.5, colour.a);
    // A black rim parts it from ground of the same blues.
    for (int i = 0; i < 4; i++) {
        vec2 aside = 1.5 * SIDE / pixels * (vec2(i & 1, i >> 1) * 2.0 - 1.0);
        colour.a = max(colour.a, step(0.5, textureLod(bust, uv_of(at + aside), level).a * step(0.1, there)));
    }
    colour *= step(0.5, shown);
#else
    colour *= shown;
#endif
}
