// Reads the heights, and what the stage before found. Writes the ground that stands highest along a
// ray from each sample of a tile.
//
// Far ground is coarser, and changes less from sample to sample. So STAGE 2 looks at it from every
// fourth sample, stage 1 adds nearer ground from every second, and stage 0 the tile's own level. They
// hand on height / run and 1 / run, so that the next can interpolate both and look from its own heights.

#include "lib/heights.glsl"

uniform sampler2D beyond;
uniform vec3 ray;  // a step of one sample along its longer axis, and 1 / that step's length
uniform float sea;

flat in ivec3 tile;
flat in ivec2 in_batch;
flat in int across;
in vec2 in_tile;
out vec4 found;

const float BIAS = 0.15;  // samples by which ground is lowered, so that it does not shade itself

float own;
vec3 best = vec3(-9.0, 0.0, -9.0);  // height / run, 1 / run, and the slope of sight

void consider(float height, float nearness) {
    float slope = (height - own) * nearness;
    best = slope > best.z ? vec3(height * nearness, nearness, slope) : best;
}

void main() {
    ivec2 at = ivec2(in_tile), square = tile.yz >> STAGE;
    int level = min(tile.x + STAGE, COARSEST);
    ivec2 start = height_texel(square, across) + (((tile.yz - (square << STAGE)) * TILE) >> STAGE) + at;
    float step = float(1 << level), per_tap = tile.x + STAGE > COARSEST ? 0.0 : ray.z / step;
    vec2 stride = ray.xy;
    own = max(height_of(texelFetch(heights, ivec3(start, level), 0)), sea);

#if STAGE < 2
    const int WIDER = (TILE >> (STAGE + 1)) + 1;
    best.xy = textureLod(beyond, (vec2(in_batch * WIDER) + 0.5 * vec2(at) + 0.5) / float(BATCH * WIDER), 0.0).xy;
    best.z = best.x - own * best.y;
    for (int tap = STAGE == 0 ? 1 : TAPS / 2 + 1; tap <= TAPS; tap++) {
        vec2 way = stride * float(tap) + 1e-4;
        float height = height_of(texelFetch(heights, ivec3(start + ivec2(floor(way + (tap > 5 ? 0.5 : 0.0))), level), 0));
        if (tap <= 5) {  // near ground is met between two samples; one of the fractions is 0
            vec2 share = fract(way);
            ivec2 next = start + ivec2(floor(way)) + ivec2(greaterThan(share, vec2(1e-3)));
            height = mix(height, height_of(texelFetch(heights, ivec3(next, level), 0)), share.x + share.y);
        }
        consider(max(height, sea) - BIAS * step, per_tap / float(tap));
    }
#else
    vec2 texels = 1.0 / vec2(textureSize(heights, 0).xy);
    for (int up = STAGE; tile.x + up <= COARSEST; up++) {
        square = tile.yz >> up;
        vec2 place = vec2((tile.yz - (square << up)) * TILE + (at << STAGE)) / float(1 << up);
        place += vec2(height_texel(square, across)) + 0.5;
        step = float(1 << (tile.x + up));
        for (int tap = TAPS / 2 + 1; tap <= TAPS; tap++) {
            float height = height_of(textureLod(heights, vec3((place + stride * float(tap)) * texels, tile.x + up), 0.0));
            consider(max(height, sea) - BIAS * step, ray.z / (step * float(tap)));
        }
    }
#endif

#if STAGE == 0  // see read_skyline in lib/texels.glsl
    float slope = max(best.z, -0.1);
    found = sqrt(vec2((slope + 0.1) / (slope + 1.1), best.y * step)).xyxy;
#else
    found = vec4(best.xy, 0.0, 0.0);
#endif
}
