// Reads a sprite. Writes each of its pixels as a square, with nothing blended.

uniform sampler2D sprite;

in vec4 place;
flat in vec4 shape, ink;

out vec4 colour;

void main() {
    colour = texelFetch(sprite, ivec2(place.zw * vec2(textureSize(sprite, 0))), 0);
}
