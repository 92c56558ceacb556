// Reads a sculpted half. Writes the whole bust with its skin on and lit, multiplied by its cover.

#include "alien/frame.glsl"
#include "lib/display.glsl"
#include "lib/hash.glsl"

uniform sampler2D sculpture;
uniform vec3 skin, belly, horn, glow;
uniform vec2 scales;
uniform float spots, gloss;

in vec2 uv;
out vec4 colour;

const vec3 KEY = normalize(vec3(0.62, 0.6, 0.62)), RIM = normalize(vec3(-0.85, 0.3, -0.35));

vec4 sculpted(vec2 place) {
    return texture(sculpture, vec2(abs(place.x) * 2.0 / SIDE, uv_of(place).y));
}

vec3 stuff_of(float code) { return vec3(ivec3(code) >> ivec3(0, 8, 16) & 255) / 255.0; }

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

void main() {
    vec2 place = place_of(uv);
    vec4 here = sculpted(place);
    float turn = 6.283 * dither(gl_FragCoord.xy), open = 0.0, sunny = 1.0, halo = 0.0;
    for (int i = 0; i < 12; i++) {
        float share = (float(i) + 0.5) / 12.0, reach = 0.2 * share, angle = turn + 2.4 * float(i);
        vec4 near = sculpted(place + reach * vec2(cos(angle), sin(angle)));
        float tilt = dot(here.xy, vec2(cos(angle), sin(angle))) * reach;
        open += 1.0 - smoothstep(0.0, 1.2, (near.z - here.z + tilt) / (reach + 0.01));
        halo += stuff_of(near.w).z * (1.0 - share) * (1.0 - share);
        float far = 0.02 + 0.55 * (share + turn / 75.0);
        float over = sculpted(place + far * KEY.xy).z - here.z - far * KEY.z;
        sunny = min(sunny, 1.0 - smoothstep(-0.1, 0.3, over / far) * (1.0 - smoothstep(0.3, 0.6, over)));
    }
    open /= 12.0;
    vec3 aura = glow * halo * 0.27;
    colour = vec4(aura, 0.0);
    if (here.z == NOTHING) return;

    vec3 stuff = stuff_of(here.w);
    vec3 normal = vec3(here.x * sign(place.x), here.y, sqrt(max(1.0 - dot(here.xy, here.xy), 0.0)));
    // The pattern is mirrored, as an animal's is, and crowds where the skin turns away.
    vec2 hide = vec2(abs(place.x), place.y) + 0.1 * here.xy * (1.0 - normal.z);
    vec4 scale = cells(hide * scales.x, 1), pore = cells(hide * 75.0, 2);
    vec4 spot = cells(hide * 8.0 + 0.15 * scale.xy, 3);
    float soft = 1.0 - max(stuff.y, stuff.z), proud = scales.y * soft * (1.0 - 0.7 * stuff.x);
    float crease = 1.0 - smoothstep(0.0, 0.2, scale.z);
    vec2 bump = scale.xy * proud * (0.45 + crease) + 0.12 * soft * pore.xy * (1.1 - gloss);
    normal = normalize(normal - vec3(bump.x * sign(place.x), bump.y, 0.0) * 0.7);

    float outer = smoothstep(0.1, 0.7, length(place * vec2(1.0, 0.8) + vec2(0.0, 0.1)));
    float blot = 1.0 - smoothstep(-0.06, 0.06, length(spot.xy) - 0.42 * spot.w * outer);
    vec3 paint = skin * (1.0 - spots * blot) * mix(1.25, 0.6, outer);
    paint = mix(paint, belly, 0.12 * (1.0 - outer));
    paint = mix(mix(paint, belly, stuff.x), horn, stuff.y);
    vec2 wander = sin(9.0 * hide.yx + 2.0 * sin(14.0 * hide + 5.0 * here.z));
    paint *= 0.88 + 0.2 * wander.x * wander.y + 0.14 * (pore.w - 0.5) * soft;
    paint *= 1.0 + proud * (0.5 * scale.w - 0.2 - 0.7 * crease);

    float facing = dot(normal, KEY), edge = pow(clamp(1.0 - normal.z, 0.0, 1.0), 2.5);
    vec3 light = vec3(2.1, 1.85, 1.55) * max(facing, 0.0) * sunny;
    light += vec3(0.42, 0.17, 0.12) * smoothstep(-0.5, 0.6, facing) * open;  // from under the skin
    light += (vec3(0.13, 0.19, 0.32) * (1.0 + 0.6 * normal.y) + 0.14 * glow * max(-normal.y, 0.0)) * open * open;
    vec3 shown = paint * (light * mix(0.45, 1.0, open) + 4.0 * aura);
    float shine = max(gloss, 0.8 * stuff.y), glint = dot(normal, normalize(KEY + vec3(0, 0, 1)));
    shown += shine * sunny * (0.9 * pow(max(glint, 0.0), 30.0 + 90.0 * shine)
        + 0.06 * pow(max(glint, 0.0), 8.0));
    shown += mix(glow, vec3(0.4, 0.6, 1.0), 0.55) * open * open
        * (1.1 * pow(max(dot(normal, RIM), 0.0), 2.0) + 0.08 * edge);
    shown *= mix(0.25, 1.0, smoothstep(-1.9, -0.5, place.y));
    shown = mix(shown, glow * (0.8 + 2.0 * normal.z) + 0.9 * pow(max(normal.z, 0.0), 6.0), stuff.z);
    float cover = 0.0, texel = SIDE / float(textureSize(sculpture, 0).y);
    for (int i = 0; i < 9; i++) {
        cover += float(sculpted(place + texel * vec2(i % 3 - 1, i / 3 - 1)).z != NOTHING) / 4.5;
    }
    colour = mix(colour, vec4(tone_map(shown), 1.0), clamp(cover - 0.8, 0.0, 1.0));
}
