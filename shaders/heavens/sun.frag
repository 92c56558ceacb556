// Reads the hits and the backdrop. Writes the sun's disc and its glare, multiplied by their alpha.

#include "heavens/behind.glsl"

in vec2 off;
in float rise;
flat in float blur;
out vec4 colour;

void main() {
    float from_centre = length(off), glare = max(1.0 - from_centre / 4.0, 0.0);
    float disc = clamp((1.0 - from_centre) / (blur + 0.12) + 0.5, 0.0, 1.0);
    vec2 open = unhidden();
    // It sinks into the haze at the horizon, and thin clouds let a little of it through.
    float shown = open.x * open.y * open.y * smoothstep(-0.006, 0.004, rise) / (1.0 + 40.0 * rain);
    vec3 light = (cloud_sun + sunlight + 0.12 * sunlight.r) * (1.0 + 14.0 * max(rise, 0.0));
    colour = vec4(sky_with(light * (shown * (2.5 * disc * disc + 0.25 * glare * glare * glare * glare))), 1.0) * min(8.0 * glare, 1.0) * step(1.0, open.x);
}
