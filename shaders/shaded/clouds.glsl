// Clouds as volumes. Each is a dome over the map's heaps, with a flat base, pushed in and out by a
// tiling pattern of billows. That gives about how far inside one a point lies, so a ray strides
// through clear air and needs no jitter. Light is worked out afterwards, where the ray was stopped.

#include "shaded/air.glsl"
#include "shaded/cloud_map.glsl"

uniform sampler2DArray billows;        // two layers to a texel, with the smallest billows and without
uniform sampler2DArray large_billows;  // half as fine, so that it stays in the cache: slopes, and the value

const float BILLOW_TILES = 19.0;              // a whole number to the map's, so that they drift as one
const float BILLOW_TILE = CLOUD_TILE / BILLOW_TILES;
const float HEAP_RUN = 250.0;                 // units over which the map changes by 1
const float PLANET = 700000.0;                // twice its radius: the layer curves down to the horizon
const float FARTHEST_CLOUD = 30000.0;

// About -0.5 to 0.5, with the smallest billows and without. `place` is in tiles.
vec2 billow(vec3 place) {
    float up = fract(place.y * (float(BILLOWS_ACROSS) / float(BILLOW_LAYERS))) * float(BILLOW_LAYERS), layer = floor(up);
    vec4 texel = textureLod(billows, vec3(place.xz, layer), 0.0);
    return mix(texel.xz, texel.yw, up - layer) - 0.5;
}

// The same without the smallest, from a single voxel, which is a quarter of the cost.
float large_billow(vec3 place) {
    const float ACROSS = float(BILLOWS_ACROSS / 2), LAYERS = float(BILLOW_LAYERS / 2);
    vec3 at = place * ACROSS + vec3(0.25, 0.5, 0.25), voxel = floor(at);
    vec3 middle = (voxel + 0.5) * (1.0 / vec3(ACROSS, LAYERS, ACROSS));
    vec4 texel = textureLod(large_billows, vec3(middle.xz, voxel.y - LAYERS * floor(middle.y)), 0.0) - 0.5;
    return texel.w + dot(texel.xyz, at - voxel - 0.5);
}

float over_base(vec3 offset) { return offset.y - cloud_layer.x + dot(offset.xz, offset.xz) * (1.0 / PLANET); }
float billow_size() { return min(0.55 * cloud_layer.y, 250.0); }

// Without the billows: x is how far inside a cloud's dome a point lies, and y how far below its top.
vec2 dome(vec3 offset) {
    // The top lies at thickness * heap / heaped, and `slope` is its own times heaped squared.
    float heap = heap_at(offset.xz), heaped = max(heap, 0.0) + cloud_shape.y, squared = heaped * heaped;
    float below = cloud_layer.y * heap - over_base(offset) * heaped, slope = cloud_layer.y * cloud_shape.y * (1.0 / HEAP_RUN);
    return vec2(below * heaped / sqrt(squared * squared + slope * slope), below / heaped);
}

// x is how far inside a cloud a point lies, y the billows there, z how far below the dome's top, and
// w the same as x for the large billows alone. Billows too small for the `blur` are left out.
vec4 inside(vec3 offset, float blur, bool closely) {
    float height = over_base(offset);
    vec3 place = vec3(cloud_origin * BILLOW_TILES + offset.xz * (1.0 / BILLOW_TILE), height * (1.0 / BILLOW_TILE)).xzy;
    vec2 bumps = closely ? billow(place) : vec2(large_billow(place));
    if (closely) {
        bumps.x = mix(bumps.x, bumps.y, smoothstep(45.0, 120.0, blur));
        bumps.x += 0.3 * (1.0 - smoothstep(18.0, 75.0, blur)) * large_billow(4.0 * place.zyx);
    }
    vec2 push = bumps * billow_size(), under = dome(offset), within = min(under.x + push, height + 0.2 * push);
    return vec4(within.x, bumps.x, under.y, within.y);
}

// The shares of the sun's light and of the sky's that a point sends towards the eye.
vec2 cloud_shade(vec3 offset, float facing, float soft, bool closely) {
    float size = billow_size(), near = 0.11 * size + 0.3 * soft;
    vec4 here = inside(offset, soft, closely);
    vec3 beyond = offset + light_from * (size + 5.0 * near);
    // Looks towards the light: through the whole cloud, past the large billows, and past the small.
    float depth = 2.6 * clamp(0.25 + min(dome(beyond).x, over_base(beyond)) / (0.6 * size + near), 0.0, 1.0);
    float large = inside(offset + light_from * (3.5 * near), soft, false).x;
    if (closely) {
        float small = inside(offset + light_from * near, soft, true).x;
        depth += 1.5 * clamp(0.3 + large / (3.0 * near), 0.0, 1.0);
        depth += 0.7 * clamp(0.7 + (small - here.x) / near, 0.0, 1.8) * clamp(0.4 + here.x / (0.6 * near), 0.0, 1.0);
    } else {
        depth += 1.9 * smoothstep(-6.0, 5.0, (large - 0.5 * here.x) / near);
    }
    // Thin cloud sends the light straight on, and thick cloud spreads it every way.
    float rim = 1.7 / (1.0 + 14.0 * (1.0 - facing)) * exp2(-2.0 * depth);
    float sunlit = rim + (0.8 - 0.06 * facing) * exp2(-0.85 * depth);
    float buried = max(here.z, 0.0) / (max(here.z, 0.0) + 170.0);
    return vec2(sunlit * (1.0 - 0.5 * buried), (1.2 - (0.68 + 0.4 * rain) * buried) * (1.0 + 0.7 * here.y));
}

// Keeps the two that hide most, the greater first.
vec4 with_run(vec4 most, vec2 run) { return run.x > most.x ? vec4(run, most.xy) : run.x > most.z ? vec4(most.xy, run) : most; }

// The cloud along a ray, up to `far`: the sun's light and the sky's, how much it hides, and its mean
// range in thousands. All four are multiplied by the third. `width` is a texel's angle.
vec4 cloud_between(vec3 start, vec3 direction, float far, float width, float steps, bool closely) {
    // Where the ray is within the layer: the roots of its height over the base, a parabola.
    float size = billow_size(), height = over_base(start);
    float bend = max(dot(direction.xz, direction.xz), 1e-6) / PLANET, rise = direction.y + 2.0 * dot(start.xz, direction.xz) / PLANET;
    vec2 gaps = vec2(-0.11 * size, cloud_layer.y * (0.9 - 0.12 * cloud_shape.y) + 0.45 * size) - height;
    vec2 squares = rise * rise + 4.0 * bend * gaps, sums = rise + (rise < 0.0 ? -1.0 : 1.0) * sqrt(max(squares, 1e-12));
    vec2 nearer = 2.0 * gaps / sums, farther = -0.5 * sums / bend;
    float from = gaps.x > 0.0 ? (rise < 0.0 ? farther.x : nearer.x) : gaps.y > 0.0 ? 0.0 : rise < 0.0 && squares.y > 0.0 ? nearer.y : 1e9;
    float to = rise >= 0.0 ? nearer.y : gaps.x < 0.0 && squares.x > 0.0 ? nearer.x : farther.y;
    // From within the layer a level ray is long. It gets more steps or, if those are few, ends sooner.
    float among = smoothstep(-1.2 * cloud_layer.y, 0.0, height) * (1.0 - 0.5 * smoothstep(cloud_layer.y, 3.0 * cloud_layer.y, height));
    float farthest = FARTHEST_CLOUD * (closely ? 1.0 : 1.0 - 0.55 * among);
    steps *= 1.0 + (closely ? 0.6 : 1.7) * among;
    to = min(min(to, far), farthest);
    if (cloud_shape.x > 4.0) to = 0.0;

    float range = min(from, FARTHEST_CLOUD), before = -1e3, stride = 0.0, hidden = 0.0;
    // How much a cloud hides, and that times its mean range: the one that the ray is in, all so far,
    // and the two that hid most.
    vec2 run = vec2(0.0), sum = vec2(0.0);
    vec4 most = vec4(0.0);
    // The shortest stride grows so that the last reaches the end.
    float shortest = 0.0, per_step = 1.0 / steps;
    for (float index = from < to ? 0.0 : steps; index < steps; index++) {
        // Cloud thickens evenly inwards, so a stride's share is the mean of a ramp. Its edge is
        // never sharper than a few texels.
        float soft = 0.05 * size + (closely ? 3.0 : 3.8) * width * range;
        vec4 found = inside(start + direction * range, max(shortest, 3.5 * width * range), closely);
        float here = found.x + (closely ? 0.0 : 0.1 * min(soft, 150.0));
        float a = clamp(before, 0.0, 2.0 * soft), b = clamp(here, 0.0, 2.0 * soft);
        float within = min((max(before, 0.0) + max(here, 0.0)) / (abs(before) + abs(here) + 1e-3), 1.0) * stride;
        float thick = 0.5 * (a + b) * within / (soft * soft), taken = (1.0 - hidden) * (1.0 - exp2(-thick));
        float at = (here > before ? range - within : range - stride) + 0.6 * within / (1.0 + 0.3 * thick);
        run += vec2(taken, taken * at);
        sum += vec2(taken, taken * at);
        hidden = sum.x;
        if (closely && here <= 0.0) {
            most = with_run(most, run);
            run = vec2(0.0);
        }
        if (hidden > 0.985 || range >= to) break;
        float spent = min((index + 1.0) * per_step, 1.0);
        shortest = max(0.025 * size + (closely ? 2.0 : 3.0) * width * range, (to - range) * spent * spent * spent / max(steps - index, 1.0));
        // Only the large billows set the stride, or neighbouring rays would fall out of step and sparkle.
        stride = sqrt(shortest * shortest + (closely ? 0.55 : 1.0) * min(found.w, 0.0) * found.w);
        stride = min(stride, to - range + 0.01);
        range += stride;
        before = here;
    }

    float mean = sum.y / max(hidden, 1e-5), facing = dot(direction, light_from);
    vec2 light;
    if (closely) {
        most = with_run(most, run);
        vec2 ranges = most.yw / max(most.xz, 1e-5);
        light = mix(cloud_shade(start + direction * ranges.y, facing, 3.5 * width * ranges.y, false),
                    cloud_shade(start + direction * ranges.x, facing, 3.5 * width * ranges.x, true), most.x / max(most.x + most.z, 1e-5));
    } else {
        light = cloud_shade(start + direction * mean, facing, 3.5 * width * mean, false);
    }
    hidden = min(hidden / 0.985, 1.0) * (1.0 - smoothstep(0.6, 1.0, mean / farthest)) * max(1.0 - 2.0 * veil, 0.0);
    return vec4(light, 1.0, 1e-3 * mean) * hidden;
}

// What lies behind all cloud: the sky, the glow round the sun or moon, and high wisps of ice.
vec3 open_sky(vec3 direction, vec3 air) {
    float open = max(1.0 - 2.0 * veil, 0.0) * smoothstep(-0.02, 0.05, direction.y), off_sun = max(1.0 - dot(direction, light_from), 0.0);
    vec3 colour = air + sunlight * (open * (0.22 / (1.0 + 520.0 * off_sun) + 0.02 / (1.0 + 25.0 * off_sun)));
    vec2 place = direction.xz * (0.1 / (max(direction.y, 0.0) + 0.1));
    float broad = heaps(cloud_origin + place * 0.3);
    vec2 combed = mat2(1.0, 4.0, -1.0, 5.0) * (cloud_origin + place) + 0.04 * broad;
    float wisps = smoothstep(0.3, 4.5, broad + 0.8 * heaps(combed)) * smoothstep(0.02, 0.25, direction.y);
    return mix(colour, cloud_sky + 0.4 * cloud_sun, cirrus * wisps * open);
}
