// Reads a sculpted half. Writes the whole bust with its skin on and lit, multiplied by its cover.
// One cold light grazes it from above, so that its sockets stay black, and its own glow comes up
// from below. The rest is left to the dark.

#include "alien/frame.glsl"
#include "lib/hash.glsl"

uniform sampler2D sculpture;
uniform vec3 skin, belly, horn, glow;
uniform vec2 scales;
uniform float wrinkles, veins, gloss;

in vec2 uv;
out vec4 colour;

const vec3 KEY = normalize(vec3(0.62, 0.74, 0.3)), COLD = vec3(0.5, 0.72, 1.15);
const vec3 UNDER = normalize(vec3(-0.5, -0.85, 0.12)), RIM = normalize(vec3(-0.85, 0.3, -0.5));

vec4 sculpted(vec2 place) {
    return texture(sculpture, vec2(abs(place.x) * 2.0 / SIDE, uv_of(place).y));
}

vec3 stuff_of(float code) { return vec3(ivec3(code) >> ivec3(0, 8, 16) & 255) / 255.0; }

// Three smooth noises, from -0.5 to 0.5.
vec3 mottle(vec2 at, int salt) {
    ivec2 cell = ivec2(floor(at));
    vec2 share = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(random3(cell, salt), random3(cell + ivec2(1, 0), salt), share.x),
               mix(random3(cell + ivec2(0, 1), salt), random3(cell + 1, salt), share.x), share.y) - 0.5;
}

// The way to the nearest cell's middle (xy), how far inside its edge this is, and its own number.
vec4 cells(vec2 at, int salt) {
    vec4 nearest = vec4(0.0, 0.0, 9.0, 0.0);
    float second = 9.0;
    for (int i = 0; i < 9; i++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        vec3 dice = random3(cell, salt);
        vec2 to = vec2(cell) + 0.15 + 0.7 * dice.xy - at;
        float gap = length(to);
        second = min(second, max(gap, nearest.z));
        if (gap < nearest.z) nearest = vec4(to, gap, dice.z);
    }
    return vec4(nearest.xy, second - nearest.z, nearest.w);
}

// How much of a light gets past the clay, `far` along the way to it.
float unshadowed(vec2 place, float depth, vec3 light, float far) {
    float over = sculpted(place + far * light.xy).z - depth - far * light.z;
    return 1.0 - smoothstep(-0.1, 0.35, over / far) * (1.0 - smoothstep(0.3, 0.6, over));
}

void main() {
    vec2 place = place_of(uv);
    vec4 here = sculpted(place);
    float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    float open = 0.0, keyed = 1.0, underlit = 1.0, halo = 0.0;
    for (int i = 0; i < 12; i++) {
        float share = (float(i) + jitter) / 12.0, reach = 0.004 + 0.2 * share * share;
        float angle = 6.283 * jitter + 2.4 * float(i), far = 0.012 + 0.6 * share * share;
        vec2 way = vec2(cos(angle), sin(angle));
        vec4 near = sculpted(place + reach * way);
        float tilt = dot(here.xy * vec2(sign(place.x), 1.0), way) * reach;
        open += (1.0 - smoothstep(0.0, 0.9, (near.z - here.z + tilt) / (reach + 0.01))) / 12.0;
        halo += stuff_of(near.w).z * (1.0 - share) / 12.0;
        keyed = min(keyed, unshadowed(place, here.z, KEY, far));
        underlit = min(underlit, unshadowed(place, here.z, UNDER, 0.6 * far));
    }
    colour = vec4(sqrt(glow) * halo, 0.0);
    if (here.z == NOTHING) return;

    vec3 stuff = stuff_of(here.w);
    vec3 form = vec3(here.x * sign(place.x), here.y, sqrt(max(1.0 - dot(here.xy, here.xy), 0.0)));
    vec2 hide = place + 0.1 * form.xy * (1.0 - form.z);  // it crowds where the skin turns away
    hide += 40.0 * skin.rg;  // so that no two races have the same scars
    vec3 broad = mottle(hide * 4.0, 1), middling = mottle(hide * 13.0 + 2.0 * broad.xy, 2);
    vec3 fine = mottle(hide * 41.0 + 2.0 * middling.yz, 3), grain = mottle(hide * 130.0, 4);
    vec4 scale = cells((hide + 0.03 * middling.xy) * scales.x, 5);
    vec4 web = cells(hide * vec2(7.0, 4.0) + 0.9 * broad.yz + 0.4 * middling.xz + 0.12 * fine.xy, 6);

    // Wrinkles follow the contours of the form, as skin does that has shrunk on its bones.
    float soft = 1.0 - max(0.7 * stuff.y, stuff.z), proud = scales.y * soft;
    float fold = sin(120.0 * here.z + 45.0 * place.y + 9.0 * broad.x + 5.0 * middling.x + 2.0 * fine.x);
    float slack = wrinkles * soft * smoothstep(-0.25, 0.25, broad.z + 0.9 * (0.85 - open)) * form.z;
    float crease = 1.0 - smoothstep(0.0, 0.22, scale.z);
    float vein = veins * soft * (1.0 - smoothstep(0.0, 0.09, web.z)) * smoothstep(-0.3, 0.2, broad.y);
    vec2 bump = 0.5 * slack * fold * normalize(form.xy - vec2(0.0, 0.37));
    bump -= scale.xy * proud * (0.4 + crease) + 0.9 * vein * web.xy;
    bump += soft * (0.3 * middling.yz + 0.3 * fine.yz + 0.28 * grain.xy);
    vec3 normal = normalize(form + vec3(bump, 0.0));

    vec3 paint = mix(mix(skin, belly, max(stuff.x, 0.8 * smoothstep(0.1, 0.6, 1.0 - open))), horn, stuff.y);
    paint *= 1.0 + 0.9 * broad.x + 0.7 * middling.z + 0.5 * fine.z;
    paint *= (1.0 - 0.7 * proud * crease) * (1.0 - 0.25 * slack * fold * fold);
    paint = mix(paint, 0.25 * belly, 0.8 * vein);

    // The light falls on the brow, and little of it reaches the shoulders.
    vec2 off = (place - vec2(0.25, 0.4)) * vec2(0.55, 0.7);
    float pool = 0.04 + exp(-1.5 * dot(off, off)), facing = dot(normal, KEY);
    vec3 key = COLD * keyed * pool, under = glow * underlit * (0.25 + pool) * open;
    vec3 light = 0.8 * key * max(facing, 0.0) * sqrt(max(facing, 0.0));
    light += 0.13 * under * pow(max(dot(normal, UNDER), 0.0), 1.5);
    light += pool * open * open * open * (0.012 * COLD + 0.05 * belly * smoothstep(-0.3, 0.5, facing));
    vec3 shown = paint * (light * open + 2.0 * glow * halo);

    float wet = max(gloss, 0.8 * stuff.y) * smoothstep(-0.45, 0.2, middling.y + broad.y);
    float glint = max(dot(normal, normalize(KEY + vec3(0, 0, 1))), 0.0);
    shown += wet * key * (0.8 * pow(max(glint, 0.0), 150.0) + 0.03 * pow(max(glint, 0.0), 18.0));
    shown += 0.07 * wet * under * pow(max(dot(normal, normalize(UNDER + vec3(0, 0, 1))), 0.0), 90.0);
    shown += 0.3 * mix(glow, COLD, 0.6) * open * open * pool * pow(max(dot(normal, RIM), 0.0), 3.0);
    shown = mix(shown, glow * (0.1 + 1.4 * form.z * form.z) * (1.0 + fine.x), stuff.z);

    float cover = 0.0, texel = SIDE / float(textureSize(sculpture, 0).y);
    for (int i = 0; i < 9; i++) {
        cover += float(sculpted(place + texel * vec2(i % 3 - 1, i / 3 - 1)).z != NOTHING) / 4.5;
    }
    colour = mix(colour, vec4(displayed(shown), 1.0), clamp(cover - 0.8, 0.0, 1.0));
}
