// Reads the detail texture. Writes, small, the backdrop: sky, sun, clouds and far ridges. Colours are
// ready for display, and alpha is how much of the stars shows.

#include "heavens.glsl"

out vec4 colour;

vec4 relief(vec2 place) {
#if FINE
    return textureLod(detail, vec3(place, CLOUDS), 0.0);
#else
    ivec2 texel = ivec2(floor(place * float(DETAIL_SIZE))) & (DETAIL_SIZE - 1);
    return texelFetch(detail, ivec3(texel, CLOUDS), 0);
#endif
}

void main() {
    vec4 sky = heavens(normalize(vec3(view.xy, 1.0)));
#if !NIGHT
    float disc = 1.0 - smoothstep(0.008, 0.032, distance(view.xy, sun.xy / sun.z));
    sky.rgb += (sunlight + 0.8) * (disc * disc * sky.a * 2.0);
#endif
    vec3 plain = mix(beyond.rgb * daylight(vec3(0.0, 1.0, 0.0), 0.55), zenith, 0.25);
    vec3 sea = mix(haze, mix(zenith, haze, 0.3) * 0.8, clamp(0.25 - 3.0 * view.y, 0.0, 0.7));
    float soft = fwidth(view.y);
    float folds = relief(view.xy * vec2(0.6, 1.1) + drift.z).x - 0.5;
    folds *= sign(sun.x) * weather.y;

    // Ranges of hills stand in for the ground beyond the tenth curve, far to near.
    const float DEPTHS[4] = float[](2600.0, 1250.0, float(SECOND_RANGE), float(FIRST_RANGE));
    for (int range = 0; range < 4; range++) {
        float depth = DEPTHS[range], nearness = sqrt(float(DEPTH) / depth);
        vec2 place = vec2(view.x * 0.17 / nearness, 0.23 * float(range)) + drift.z;
        float crest = relief(place).z - 0.42;
        float height = beyond.w + weather.y * crest * (0.3 * depth - 40.0);
        if (range > 1) {  // the valley runs on through the nearer two
            float aside = eye.x + view.x * depth - (range == 2 ? patterns.w : patterns.z);
            aside = abs(fract(aside / float(SAMPLES) + 0.5) - 0.5) * float(SAMPLES);
            height *= min(aside / 90.0 * (0.75 + 2.0 * crest * crest + crest), 1.0);
        }
        float top = (max(height, 0.0) - eye.y) / depth, below = top - view.y;
        float wet = view.y * depth + eye.y < 0.0 ? 1.0 - smoothstep(-5.0, 3.0, beyond.w) : 0.0;
        // Mist gathers at the foot of each range.
        float clear = (1.0 - FAR_HAZE) * nearness * (1.0 - 0.3 * smoothstep(0.0, 0.06, below));
        vec3 ground = mix(mix(haze, plain * (1.0 + 3.0 * folds), clear), sea, wet);
        sky = mix(sky, vec4(ground, 0.0), clamp(below / soft + 0.5, 0.0, 1.0));
    }
    colour = vec4(tone_map(sky.rgb), sky.a);
}
