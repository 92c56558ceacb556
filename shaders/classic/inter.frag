// Reads the hits. Writes the inter-curves: a line wherever the ground's distance is a whole number.
// Where they would crowd into a smear, every third is kept, and then every ninth. On the course,
// where FAMILIES is 0, there are then none. Off it they go on thinning out as far as the horizon,
// and the curves and the skylines are drawn here too, which is cheaper than so many boxes.

#include "classic/fade.glsl"
#include "classic/waters.glsl"
#include "lib/hits.glsl"
#include "lib/packed.glsl"

uniform vec3 phosphor;
uniform float pen, off_course;
uniform vec2 rightward;      // level, in the world
uniform vec3 spread;         // as in a Ruling: the closest spacing, the height and the density
uniform vec4 first, second;  // of a family: the way across it, the eye's place, and its brightness

// Of two rows at a time.
vec4 depth[2], line[2], curve[2];

// From how many rows off the line a pixel is. `spacing` is the pixels from one row to the next.
vec4 drawn(vec4 off, vec4 spacing, vec4 room) {
    return clamp(0.42 * pen + 0.55 - off * spacing, 0.0, 1.0) * clamp(room - 0.65, 0.0, 1.0);
}

vec4 from_every(vec4 rows, vec4 row) { return abs(row - rows * floor(row / rows + 0.5)); }

// Rows are counted afresh from each curve. Past every 27th, the curves themselves are thinned.
vec4 from_thinned(vec4 rows, vec4 row, vec4 place) {
    vec4 curves = mix(vec4(SPACING), vec4(4 * SPACING), greaterThan(rows, vec4(100.0)));
    curves = mix(curves, vec4(16 * SPACING), greaterThan(rows, vec4(300.0)));
    bvec4 far = greaterThan(rows, vec4(SPACING));
    vec4 off = from_every(mix(rows, curves, far), mix(row, place, far));
    return mix(min(off, float(SPACING) - row), off, far);
}

void rule(vec4 family) {
    vec4 ahead[2];
    for (int row = 0; row < 2; row++) {
        float middle = dot(ray.xz + (float(row) - 0.5) * ray_down.xz, family.xy);
        ahead[row] = (middle + dot(ray_right.xz, family.xy) * FROM_MIDDLE) * depth[row];
    }
    // The smaller step to either side keeps a silhouette's jump out of the slope.
    vec3 steps = min(abs(ahead[0].yzw - ahead[0].xyz), abs(ahead[1].yzw - ahead[1].xyz));
    vec4 across = min(steps.xxyz, steps.yyzy), upward = ahead[0] - ahead[1];
    vec4 spacing = inversesqrt(across * across + upward * upward + 1e-9);
    vec4 room = spacing / (4.5 * pen), rows = vec4(1.0);
    for (int i = 0; i < (FAMILIES == 0 ? 1 : 5); i++) {
        rows = mix(3.0 * rows, rows, greaterThan(room * rows, vec4(0.6)));
    }
    room *= rows;
#if FAMILIES > 0
    // Curves are a power of two apart, and every other one fades before that doubles.
    vec4 wanted = max(sqrt(ahead[0] * ahead[0] + spread.y * spread.y) / spread.z, spread.x) / float(SPACING);
    vec4 apart = intBitsToFloat(floatBitsToInt(wanted) & 0x7f800000), odd = 2.0 * apart / wanted - 1.0;
    apart *= float(SPACING);
#endif

    for (int row = 0; row < 2; row++) {
        vec4 place = ahead[row] + family.z, at = mod(place, float(SPACING));
#if FAMILIES == 0
        line[row] = max(drawn(from_every(rows, at), spacing, room), drawn(from_every(3.0 * rows, at), spacing, 3.0 * room));
#else
        vec4 fine = drawn(from_thinned(rows, at, place), spacing, room);
        vec4 coarse = drawn(from_thinned(3.0 * rows, at, place), spacing, 3.0 * room);
        fine *= max(step(rows, vec4(10.0)), off_course);
        coarse *= max(step(rows, vec4(4.0)), off_course);
        line[row] = max(line[row], family.w * max(fine, coarse));
        vec4 nearest = floor(place / apart + 0.5), off = abs(place - apart * nearest) * spacing;
        vec4 shown = max(odd, 1.0 - 2.0 * fract(0.5 * nearest)) * clamp(0.5 * apart * spacing - 1.0, 0.0, 1.0);
        curve[row] = max(curve[row], family.w * shown * clamp(0.7 * pen + 0.6 - off, 0.0, 1.0));
#endif
    }
}

// How far the ground faces to the right, where the light is, from -1 to 1.
vec4 facing() {
    vec4 across = (depth[0].yzww - depth[0].xyzz) / depth[0], down = depth[1] / depth[0] - 1.0;
    vec3 square = cross(ray_right, ray_down), by_across = cross(ray, ray_down), by_down = cross(ray_right, ray);
    vec4 x = square.x + by_across.x * across + by_down.x * down;
    vec4 y = square.y + by_across.y * across + by_down.y * down;
    vec4 z = square.z + by_across.z * across + by_down.z * down;
    return clamp(1.6 * (x * rightward.x + z * rightward.y) * inversesqrt(x * x + y * y + z * z), -1.0, 1.0);
}

void draw_rows(int upper) {
    for (int row = 0; row < 2; row++) {
        ivec4 found = four_hits(start_of(upper + row));
        depth[row] = hit_depths(found);
        line[row] = vec4(0.0);
        curve[row] = 0.7 * vec4(notEqual(found & 252, ivec4(0)));
    }
    rule(first);
    if (FAMILIES == 2) rule(second);
    vec4 lit = FAMILIES > 0 ? off_course * facing() : vec4(0.0);
    bool wet = is_wet((ray.xz + 0.5 * (ray_down.xz - ray_right.xz)) * min(depth[1].y, 2.0 * reach));

    for (int row = 0; row < 2; row++) {
        vec4 height = eye.y - sea + (ray.y + (float(row) - 0.5) * ray_down.y + ray_right.y * FROM_MIDDLE) * depth[row];
        vec4 far = length(ray.xz) / (0.9 * reach) * depth[row];
        // A faint wash keeps hills solid where their lines have thinned out.
        vec4 bright = 0.06 + 0.8 * line[row], hot = vec4(0.0);
#if FAMILIES > 0
        hot = off_course * curve[row];
        bright = mix(min(max(bright * (1.0 + 0.4 * lit) + 0.1 * max(lit, -0.4), 0.0), 1.0), vec4(1.0), hot);
#endif
        vec3 levels[4];
        for (int i = 0; i < 4; i++) {
            vec3 ink = wet || height[i] < 0.02 + 1e-4 * depth[row][i] ? WATER : phosphor;
            ink = FAMILIES > 0 ? mix(ink, vec3(1.0), 0.45 * hot[i]) : ink;
            levels[i] = ink * (255.0 * bright[i] * depth_fade(far[i]) * step(depth[row][i], 0.5 * SKY_DEPTH));
        }
        mat3x4 channels = transpose(mat4x3(levels[0], levels[1], levels[2], levels[3]));
        put(upper + row, channels[0], channels[1], channels[2]);
    }
}

void main() {
    locate();
    ray -= ray_down;
    draw_rows(0);
    ray += 2.0 * ray_down;
    draw_rows(2);
}
