// Reads the skyline. Writes the shaft of light that an alien stands in, which shows over the
// canyon's rims before the alien does.

#include "alien/skyline.glsl"
#include "retro/palette.glsl"

uniform float pixels;  // across the alien's square

in vec4 place;
flat in vec4 shape, ink;  // how far off it is, and the clock; its glow, and how much of it shows

out vec4 colour;

void main() {
    vec2 uv = vec2(place.z, 1.0 - float(SHAFT) * (1.0 - place.w));  // in the square, and above it
    if (RETRO == 1) uv = (floor(uv * pixels) + 0.5) / pixels;
    float across = 2.0 * uv.x - 1.0, low = 1.0 + (uv.y - 1.0) / float(SHAFT), turn = 0.7854 * shape.y;
    float streaks = 1.0 + 0.16 * sin(17.0 * across + turn) * sin(7.0 * across - 2.0 * turn + uv.y);
    float narrow = max(1.0 - across * across * mix(9.0, 1.0, low * low * low), 0.0);
    float light = narrow * narrow * streaks * low * low * in_view(uv) * ink.a * smoothstep(0.0, 0.35, shape.x);
    light *= clamp(8.0 * (1.0 - uv.y), 0.0, 1.0);
#if RETRO
    vec3 shade = dithered(6.0 * light, (uv + float(SHAFT)) * pixels);
    colour = vec4(shade, float(shade != BLACK));
#else
    colour = vec4(mix(sqrt(ink.rgb), vec3(1.0), 0.45 * light), 0.7) * min(light, 1.0);
#endif
}
