// Reads a texture, filtered. Writes it: the least that a textured frame can cost.

uniform sampler2D noise;

in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(noise, uv);
}
