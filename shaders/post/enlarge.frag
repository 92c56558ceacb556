// Reads the small picture. Writes each of its pixels as a square of whole pixels, in a black border.

uniform sampler2D picture;
uniform int scale;
uniform int left;

out vec4 colour;

void main() {
    int x = int(gl_FragCoord.x) - left;
    bool inside = x >= 0 && x < RETRO_WIDTH * scale;
    ivec2 pixel = ivec2(inside ? x : 0, int(gl_FragCoord.y)) / scale;
    colour = inside ? texelFetch(picture, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
}
