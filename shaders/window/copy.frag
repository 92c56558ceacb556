// Reads a picture. Writes it opaque, unless it is OPAQUE already. Then this must stay a bare read:
// llvmpipe's quick path knows that one, and in Mesa 22 swaps red and blue in others.

uniform sampler2D picture;

in vec2 uv;
out vec4 colour;

void main() {
#if OPAQUE
    colour = texture(picture, uv);
#else
    colour = vec4(texture(picture, uv).rgb, 1.0);
#endif
}
