// Reads the hits and the backdrop. Writes the sun's disc and its glare, multiplied by their alpha.

#include "heavens/behind.glsl"
#include "lib/display.glsl"

in vec2 off;
in float rise;
flat in float blur;
out vec4 colour;

void main() {
    float from_centre = length(off), glare = max(1.0 - from_centre / 4.0, 0.0);
    float disc = clamp((1.0 - from_centre) / (blur + 0.12) + 0.5, 0.0, 1.0);
    vec2 open = unhidden();
    // It sinks into the haze at the horizon, and thin clouds let a little of it through.
    float shown = open.x * mix(open.y * open.y, 1.0, 0.12) * smoothstep(-0.006, 0.004, rise) * max(1.0 - 2.0 * veil, 0.0);
    vec3 light = tone_map(3.0 * sunward + 3.0 * sunlight + 14.0 * max(rise, 0.0) * sunlight);
    colour = vec4(light, 1.0) * (shown * max(disc, 0.8 * glare * glare * glare));
}
