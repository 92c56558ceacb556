// Reads nothing. Writes one layer of tiling detail: a height in texels, and two patterns from -1 to 1.

#include "lib/hash.glsl"

in vec2 uv;
out vec4 shape;

ivec2 wrapped(vec2 cell, vec2 cells) { return ivec2(cell - cells * floor((cell + 0.5) * (1.0 / cells))); }

// Gradient noise from about -1 to 1.
float smooth_noise(vec2 place, vec2 cells, int salt) {
    vec2 at = place * cells + random3(ivec2(salt), 9).xy, cell = floor(at), f = at - cell;
    vec2 ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = vec2(corner & 1, corner >> 1), weight = mix(1.0 - ease, ease, offset);
        vec3 slope = random3(wrapped(cell + offset, cells), salt) * 2.0 - 1.0;
        sum += weight.x * weight.y * (dot(slope.xy, f - offset) + 0.3 * slope.z);
    }
    return 2.0 * sum;
}

float fractal(vec2 place, vec2 cells, int octaves, float gain, int salt) {
    float sum = 0.0, height = 1.0;
    for (int octave = 0; octave < octaves; octave++) {
        sum += height * smooth_noise(place, cells, salt * 16 + octave);
        cells *= 2.0;
        height *= gain;
    }
    return sum;
}

// Scattered cells: x the distance to the nearest centre, y how far inside the cell's border, z a
// random number for the cell, w the height of a plane that tilts at random through its centre.
vec4 cellular(vec2 place, vec2 cells, int salt) {
    vec2 at = place * cells, cell = floor(at);
    vec4 nearest = vec4(9.0);
    for (int i = 0; i < 9; i++) {
        vec2 other = cell + vec2(i % 3 - 1, i / 3 - 1);
        vec3 chance = random3(wrapped(other, cells), salt);
        vec2 off = at - other - chance.xy;
        float range = length(off);
        if (range < nearest.x) {
            nearest = vec4(range, nearest.x, chance.z, dot(off, fract(chance.zx * 37.0) - 0.5));
        } else {
            nearest.y = min(nearest.y, range);
        }
    }
    return vec4(nearest.x, nearest.y - nearest.x, nearest.zw);
}

vec3 level_ground() {
    float tufts = fractal(uv, vec2(50), 4, 0.8, 4);
    float patches = fractal(uv, vec2(10), 3, 0.75, 5);
    float turns = uv.x * 15.0 + uv.y * 34.0 + 1.1 * fractal(uv, vec2(7), 3, 0.36, 6);
    float ripples = sin(6.283185 * turns + 0.6 * sin(6.283185 * turns));
    ripples *= 0.3 + 0.18 * smooth_noise(uv, vec2(5), 7);
    return vec3(1.5 * tufts + 5.0 * patches, 0.3 * tufts + 0.12 * smooth_noise(uv, vec2(420), 8) + 0.24 * patches, ripples);
}

// Treetops of three sizes with ragged edges, made of clumps of leaves, and deep gaps between them.
vec3 canopy() {
    float clumps = fractal(uv, vec2(120), 3, 0.85, 5), crown = 0.0, tint = 0.0;
    vec2 bent = uv + 0.0022 * vec2(fractal(uv, vec2(70), 2, 0.8, 1), fractal(uv, vec2(70), 2, 0.8, 2));
    for (int size = 0; size < 3; size++) {
        vec4 tree = cellular(bent, vec2(19 + 9 * size), 3 + size);
        float top = (1.0 - 0.22 * float(size)) * (0.6 + 0.5 * tree.z) * (1.0 - tree.x * (1.1 + 1.3 * tree.x)) + 0.035 * clumps;
        tint = top > crown ? fract(tree.z * 31.0) : tint;
        crown = max(crown, top);
    }
    return vec3(22.0 * crown + 0.7 * clumps, 1.5 * crown + 0.55 * tint + 0.13 * clumps - 0.9, 0.0);
}

// Ribs and gullies, for ground so far off that its samples lie several pixels apart.
vec3 relief() {
    float height = 0.0, scale = 9.0;
    for (int octave = 0; octave < 4; octave++) {
        height -= scale * abs(smooth_noise(uv, vec2(28 << octave), 30 + octave));
        scale *= 0.6;
    }
    return vec3(height, 0.5 * fractal(uv, vec2(40), 4, 0.8, 7), 0.0);
}

// Blocks with flat faces that meet in edges, as broken rock has: the height, and a random number for each.
vec2 blocks(vec2 place, vec2 cells, int salt) {
    vec2 at = place * cells, cell = floor(at);
    vec2 top = vec2(-9.0, 0.0);
    for (int i = 0; i < 9; i++) {
        vec2 other = cell + vec2(i % 3 - 1, i / 3 - 1);
        vec3 chance = random3(wrapped(other, cells), salt), lean = fract(chance.zxy * 37.0) - 0.5;
        vec2 off = at - other - chance.xy, sides = abs(off + 0.6 * lean.z * vec2(off.y, -off.x));
        float height = 0.25 * chance.z + min(0.45 * dot(off, lean.xy), 0.55 - 1.3 * max(sides.x, sides.y));
        top = height > top.x ? vec2(height, chance.z) : top;
    }
    return top;
}

vec3 cliff() {
    vec2 bent = uv + 0.003 * vec2(fractal(uv, vec2(14), 3, 0.6, 1), fractal(uv, vec2(14), 2, 0.6, 2));
    vec2 slabs = blocks(bent, vec2(11, 8), 3), small = blocks(bent, vec2(29, 37), 4);
    float grit = fractal(uv, vec2(32), 5, 0.66, 5), flecks = fractal(uv, vec2(110), 3, 1.0, 9);
    float broken = smoothstep(-0.7, 0.7, smooth_noise(uv, vec2(9), 8));
    vec2 bedding = vec2(uv.x, uv.y + 0.003 * fractal(uv, vec2(7), 2, 0.5, 6) + 0.004 * slabs.y);
    float beds = fractal(bedding, vec2(1, 11), 5, 0.72, 7);
    float ledges = beds * inversesqrt(0.12 + beds * beds);
    float height = 62.0 * slabs.x + (7.0 + 13.0 * broken) * small.x + 1.7 * grit + 0.3 * flecks;
    float hollows = min(slabs.x, 0.0) + 0.7 * broken * min(small.x, 0.0);
    float mottle = 0.15 * grit + 0.1 * flecks + 0.2 * (slabs.y + small.y - 1.0) + 0.9 * hollows + 0.06;
    return vec3(height, mottle, 0.34 * ledges + 0.27 * beds);
}

vec3 waves() {
    vec2 bent = uv + 0.012 * smooth_noise(uv, vec2(9), 1);
    return vec3(21.0 * fractal(bent, vec2(7, 12), 5, 0.42, 2), 0.5 * fractal(uv, vec2(60), 2, 0.7, 3), 0.0);
}

void main() {
    vec3 made = LAYER == LEVEL_GROUND ? level_ground() : LAYER == CLIFF ? cliff()
        : LAYER == WAVES ? waves() : LAYER == CANOPY ? canopy() : relief();
    shape = vec4(made, 0.0);
}
