// Reads the detail texture. Writes, small, the backdrop: sky, sun, clouds and far ridges. Colours are
// ready for display, and alpha is how much of the stars shows.

#include "heavens.glsl"

out vec4 colour;

void main() {
    vec4 sky = heavens(normalize(vec3(view.xy, 1.0)));
#if !NIGHT
    float disc = 1.0 - smoothstep(0.013, 0.026, distance(view.xy, sun.xy / sun.z));
    sky.rgb += (sunlight + 0.8) * (disc * disc * sky.a * 2.0);
#endif
    vec3 plain = mix(land * daylight(vec3(0.0, 1.0, 0.0), 0.7), zenith, 0.35);
    float soft = fwidth(view.y);
    for (int range = 0; range < 3; range++) {
        float near = float(range) / 2.0;
        vec2 place = vec2(view.x * (0.42 - 0.12 * near), 0.31 * near) + drift.z;
        float crest = textureLod(detail, vec3(place, CLOUDS), 0.0).z - 0.22;
        float top = weather.y * crest * (0.3 - 0.1 * near) - 0.012 * near;
        float inside = clamp((top - view.y) / soft + 0.5, 0.0, 1.0);
        // Mist gathers at the foot of each range, and clears towards the craft.
        float clear = (0.13 + 0.11 * near) * (0.7 + 0.3 * clamp(1.0 + 22.0 * (view.y - top), 0.0, 1.0));
        clear = mix(clear, 1.0 - FAR_HAZE, smoothstep(0.0, 0.16, -view.y));
        sky = mix(sky, vec4(mix(haze, plain, clear), 0.0), inside);
    }
    colour = vec4(tone_map(sky.rgb), sky.a);
}
