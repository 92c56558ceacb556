// Reads a picture. Writes the part of it left of a border, and a black line along the border.

uniform sampler2D left_part;
uniform int border;

out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (pixel.x > border) discard;
    colour = pixel.x < border - 1 ? texelFetch(left_part, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
}
