// Reads a lit bust whose eyes and mouth are shut. Writes it alive: it sways, breathes, looks about,
// speaks and beams in.

#include "alien/frame.glsl"
#include "lib/display.glsl"
#include "lib/hash.glsl"
#include "retro/palette.glsl"

uniform sampler2D bust;
uniform vec4 eyes[MOST_EYES], mouths[MOST_MOUTHS];
uniform vec3 glow, iris, white;
uniform vec2 pupil, teeth;
uniform vec4 pose;   // its turn right and up, its tilt, and its breath
uniform vec4 state;  // how far its mouth and its lids are open, its mood, and how far it is beamed
uniform vec2 gaze;
uniform float drift, limp;
uniform float pixels;  // across the square

in vec4 place;
flat in vec4 shape, ink;

out vec4 colour;

float inside(float by) { return clamp(by * pixels / SIDE + 0.5, 0.0, 1.0); }

// Where on the still bust a place of the moving one lies.
vec2 at_rest(vec2 at) {
    float head = smoothstep(-1.15, -0.45, at.y), angle = pose.z * head;
    at.y -= pose.w;
    at = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (at + vec2(0, 0.6)) - vec2(0, 0.6);
    at -= pose.xy * head * (0.3 + exp(-2.2 * dot(at, at)));
    float loose = limp * head * smoothstep(0.5, 1.4, length(at));
    return at + 0.028 * loose * sin(vec2(2.0, 3.0) * drift + 3.0 * at.yx);
}

vec4 eye(vec2 at, vec4 form, vec3 lid) {
    float side = form.x > 0.0 ? sign(at.x) : 0.0;
    vec2 from = (at - vec2(side * form.x, form.y)) / form.z;
    float outward = side * from.x, arch = 1.0 - from.x * from.x, mood = state.z;
    float middle = form.w * outward * 0.7 - 0.12, angry = max(-mood, 0.0);
    float frown = angry * (0.25 - 0.4 * outward + 0.3 * (1.0 - abs(side)) * (0.5 - abs(from.x)));
    float curve = mix(arch, sqrt(max(arch, 0.0)), 0.6) * state.y;
    float below = middle - curve * (0.85 - 0.3 * max(mood, 0.0));
    float above = middle + curve * (1.15 - frown);
    float margin = min(min(above - from.y, from.y - below), 1.0 - length(from));
    if (margin < -0.2) return vec4(0.0);

    vec3 normal = vec3(from, sqrt(max(1.0 - dot(from, from), 0.0)));
    vec2 seen = from - gaze;
    float out_by = length(seen) / 0.66, angle = atan(seen.y, seen.x);
    float fibres = 0.85 + 0.15 * sin(31.0 * angle + 2.0 * sin(13.0 * angle));
    vec3 ring = iris * fibres * (1.5 - 1.3 * out_by * out_by * out_by) * (1.0 - 0.9 * seen.y);
    vec3 paint = mix(white * (0.35 + 0.9 * normal.z), ring, inside((1.0 - out_by) * 0.5 * form.z));
    paint *= inside((length(seen / pupil) - 1.0) * min(pupil.x, pupil.y) * form.z);
    paint *= 0.2 + 0.8 * smoothstep(0.0, 0.4, min(above - from.y, 2.0 * margin));
    paint += 3.0 * (1.0 - smoothstep(0.09, 0.15, length(from - vec2(0.3, 0.24))));
    paint += vec3(0.1, 0.16, 0.26) * (1.0 - smoothstep(0.05, 0.3, length(from + vec2(0.42, 0.36))));
    vec3 shown = mix(0.2 * lid, tone_map(max(paint, 0.0)), inside(margin * form.z));
    return vec4(shown, smoothstep(-0.14, -0.02, margin));
}

// Moves `at` to where the lips were shut, and returns what shows between them.
vec4 mouth(inout vec2 at, vec4 form) {
    float across = (abs(at.x) - form.x) / form.z, near = exp(-30.0 * pow(abs(at.y - form.y), 2.0));
    float bend = across * across;
    at.y -= 0.26 * state.z * form.z * near * (bend - 0.3) * exp(-0.35 * bend * bend);
    float arch = pow(max(1.0 - bend, 0.0), 0.6), down = form.y - at.y;
    float gap = arch * (0.006 + form.w * (state.x + 0.22 * abs(state.z)) * 0.85);
    float top = down + 0.25 * gap, bottom = 0.75 * gap - down;
    at.y += down > 0.0 ? 0.75 * gap * exp(3.0 * min(bottom, 0.0)) : -0.25 * gap * exp(12.0 * min(top, 0.0));
    at.y += 0.25 * form.w * state.x * smoothstep(0.0, 0.15, -bottom) * (1.0 - smoothstep(0.25, 0.7, down))
        * (1.0 - smoothstep(0.1, 0.5, abs(abs(at.x) - form.x) - form.z));

    float tongue = 1.0 - smoothstep(0.35, 0.75, length(vec2(across, bottom / form.w * 2.0)));
    vec3 shown = mix(vec3(0.07, 0.01, 0.03), vec3(0.62, 0.17, 0.24), tongue * smoothstep(0.0, 0.08, top));
    vec2 row = abs(2.0 * fract((abs(at.x) - form.x) / (0.02 + 0.75 * teeth.x) + vec2(0.0, 0.5)) - 1.0);
    vec2 tip = teeth.x * vec2(1.0, 0.6) * (1.0 - mix(0.4 * pow(abs(row), vec2(6.0)), row, teeth.y));
    float tooth = max(inside(tip.x - top), inside(tip.y - bottom)) * sign(teeth.x);
    float worn = top < tip.x + 0.005 ? row.x : row.y;
    shown = mix(shown, vec3(0.93, 0.88, 0.76) * (0.35 + 0.65 * arch) * (1.0 - 0.5 * pow(abs(worn), 5.0)), tooth);
    shown *= 0.25 + 0.75 * smoothstep(0.0, 0.02, min(top, bottom));
    return vec4(shown, 1.0) * inside(min(top, bottom)) * min(8.0 * arch, 1.0);
}

void main() {
    vec2 cell = floor(place.zw * pixels), still = place_of((cell + 0.5) / pixels);
    float beamed = state.w;
    vec3 dice = random3(ivec2(place.zw * vec2(150.0, 16.0) + vec2(0.0, 9.0 * beamed)), 5);
    vec2 at = at_rest(still - vec2(0.0, 0.5 * beamed * beamed * dice.x)), shut = at;

    vec4 within = vec4(0.0);
    for (int i = 0; i < MOST_MOUTHS; i++) {
        if (mouths[i].z > 0.0) within = max(within, mouth(shut, mouths[i]));
    }
    colour = texture(bust, uv_of(shut));
    colour.rgb = colour.rgb * (1.0 - within.a) + within.rgb;
    for (int i = 0; i < MOST_EYES; i++) {
        if (length(vec2(abs(at.x), at.y) - eyes[i].xy) < 1.2 * eyes[i].z) {
            vec4 seen = eye(at, eyes[i], colour.rgb);
            colour.rgb = mix(colour.rgb, seen.rgb, seen.a);
        }
    }
    float there = 1.35 * (1.0 - beamed) - dice.y;
    colour.rgb = mix((0.3 + sqrt(glow)) * colour.a, colour.rgb, smoothstep(0.05, 0.35, there));
    colour *= smoothstep(0.0, 0.1, there);

#if RETRO
    ivec2 bit = ivec2(cell) & 1;
    float level = 7.0 * dot(colour.rgb, vec3(0.4, 0.5, 0.2)) + float(2 * (bit.x ^ bit.y) + bit.y) / 4.0;
    colour = vec4(SHADES[clamp(int(1.15 * level), 1, 6)], 1.0) * step(0.5, colour.a);
    // A black rim parts it from ground of the same blues.
    for (int i = 0; i < 8; i++) {
        vec2 aside = 2.0 * SIDE / pixels * vec2(cos(0.7854 * float(i)), sin(0.7854 * float(i)));
        colour.a = max(colour.a, step(0.5, texture(bust, uv_of(at + aside)).a * step(0.1, there)));
    }
#endif
}
