// Reads the hits and a line drawing. Writes the drawing back over the strips that the ray tracer
// has not reached yet. It works from near to far, and then up the sky.

#include "hits.glsl"
#include "rows.glsl"

uniform isampler2D hits;
uniform sampler2D lines;
uniform float painted;

in vec2 uv;
out vec4 colour;

const float GROUND_SHARE = 0.8;

void main() {
    float row = floor(hit_range(texture(hits, uv).r) + position.z);
    // The root gives the near strips, which fill most of the picture, more of the time.
    float turn = row < DISSOLVE_FROM ? GROUND_SHARE * sqrt(row / DISSOLVE_FROM)
                                     : 1.0 - (1.0 - GROUND_SHARE) * uv.y;
    if (turn < painted) discard;
    colour = texture(lines, uv);
}
