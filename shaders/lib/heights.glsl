// The rings' heights: a layer for each level, and in it each tile with an apron of its neighbours'.

uniform sampler2DArray heights;
uniform vec2 height_span;  // a texel times x, plus y, is a height

float height_of(vec4 texel) { return texel.r * height_span.x + height_span.y; }

// The texel of a tile's first sample, in a ring of so many tiles across.
ivec2 height_texel(ivec2 square, int across) { return (square & (across - 1)) * (TILE + 2 * APRON) + APRON; }

// `place` is in the level's samples, from the ring's corner.
float height_at(vec2 place, float level, float side) {
    vec2 inside = place - side * floor(place / side);
    inside += floor(inside / float(TILE)) * float(2 * APRON) + (float(APRON) + 0.5);
    return height_of(textureLod(heights, vec3(inside * (float(TILE) / (side * float(TILE + 2 * APRON))), level), 0.0));
}
