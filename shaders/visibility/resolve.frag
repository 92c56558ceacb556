// Reads the mesh's nearness, several samples to a pixel. Writes the hits.

#include "lib/hits.glsl"

uniform sampler2DMS nearness;

out ivec4 four;

// Mirrored at the picture's edges, so that a pixel is never its own neighbour.
float beside(ivec2 pixel) {
    ivec2 last = textureSize(nearness) - 1;
    return texelFetch(nearness, clamp(min(abs(pixel), 2 * last - pixel), ivec2(0), last), 0).r;
}

int resolved(ivec2 pixel) {
    pixel = min(pixel, textureSize(nearness) - 1);
    vec4 samples;
    for (int i = 0; i < SUBSAMPLES; i++) samples[i] = texelFetch(nearness, pixel, i).r;
    float far = min(min(samples.x, samples.y), min(samples.z, samples.w));
    float near = max(max(samples.x, samples.y), max(samples.z, samples.w));
    // The mean of samples either side of a low crest would lie in the hidden ground behind it.
    if (far >= 0.96 * near) return floatBitsToInt(far >= 0.994 * near ? dot(samples, vec4(0.25)) : near) & ~255;

    int side = BELOW;
    float most = -1.0, least = near;
    for (int other = BELOW; other <= ABOVE; other++) {
        float there = beside(pixel + hit_side(other));
        least = min(least, there);
        if (there > 1.02 * most) {
            side = other;
            most = there;
        }
    }
    // A pinhole where two levels meet is no silhouette.
    if (far < 0.5 * least) return floatBitsToInt(near) & ~255;
    float cover = dot(step(0.5 * (near + far), samples), vec4(0.25));
    return floatBitsToInt(far) & ~255 | int(63.0 * cover) << 2 | side;
}

void main() {
    for (int i = 0; i < 4; i++) four[i] = resolved(ivec2(gl_FragCoord.yx) * ivec2(4, 1) + ivec2(i, 0));
}
