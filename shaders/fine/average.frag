// Reads one sample of the picture. Writes it half transparent, to be blended over the other.

uniform sampler2D other;

in vec2 uv;
out vec4 colour;

void main() {
    colour = vec4(texture(other, uv).rgb, 1.0) * 0.5;
}
