// Reads the shafts. Writes their mean over the 4 by 4 texels in which their pattern repeats.

uniform sampler2D grainy;

in vec2 uv;
out vec4 shares;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(grainy, 0));
    vec2 middle = clamp(uv + 0.5 * texel, min(2.0 * texel, 0.5), max(1.0 - 2.0 * texel, 0.5));
    shares = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        shares += 0.25 * textureLod(grainy, middle + texel * (2.0 * vec2(corner & 1, corner >> 1) - 1.0), 0.0);
    }
}
