// Reads the hits and a line drawing. Writes the drawing back over the strips that the ray tracer
// has not reached yet. It works from near to far, and then up the sky.

#include "lib/hits.glsl"

uniform sampler2D lines;
uniform float painted;

in vec2 uv;
out vec4 colour;

const float GROUND_SHARE = 0.8;

void main() {
    int hit = hit_at(ivec2(gl_FragCoord.xy));
    float row = floor(hit_depth(hit));
    // The near strips, which fill most of the picture, get most of the time.
    float turn = is_sky(hit) ? 1.0 - (1.0 - GROUND_SHARE) * uv.y : GROUND_SHARE * row / (row + 110.0);
    if (turn < painted) discard;
    colour = texture(lines, uv);
}
