// Reads the hits. Writes the inter-curves: a line wherever the ground's distance is a whole number.
// Where they would crowd into a smear, every third is kept, then every ninth, then none.

#include "hits.glsl"
#include "lines/fade.glsl"

uniform isampler2D hits;

in vec3 place;
flat in vec4 ink;
flat in vec4 measures;

out vec4 colour;

const vec3 WATER = vec3(0.0, 0.7, 0.9);

float depth_at(vec2 pixels) { return hit_range(texture(hits, place.xy + pixels * measures.xy).r); }

// `spacing` is the pixels from one row to the next.
float every(float rows, float row, float spacing) {
    float range = abs(row - rows * floor(row / rows + 0.5)) * spacing;
    return clamp(0.42 * ink.w + 0.55 - range, 0.0, 1.0) * smoothstep(2.6, 7.0, rows * spacing / ink.w);
}

void main() {
    int hit = texture(hits, place.xy).r;
    float depth = hit_range(hit);
    // Looking away from a silhouette keeps its jump in depth out of the slope.
    vec2 away = vec2((hit & 3) == TO_THE_RIGHT ? -1.0 : 1.0, -1.0);
    vec2 slope = vec2(depth_at(vec2(away.x, 0.0)), depth_at(vec2(0.0, away.y))) - depth;
    float spacing = inversesqrt(dot(slope, slope) + 1e-9);

    float row = mod(depth + measures.z, float(SPACING));
    float line = max(every(1.0, row, spacing), max(every(3.0, row, spacing), every(9.0, row, spacing)));
    bool wet = measures.w + place.z * depth < 0.02;
    // A faint wash keeps hills solid where their lines have thinned out.
    float bright = (0.055 + 0.6 * line) * depth_fade(depth * float(CURVES) / float(CURVES - 1));
    colour = vec4((wet ? WATER : ink.rgb) * max(bright, 0.0), 1.0);
}
