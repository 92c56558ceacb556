// Lines dim with depth, and are gone before the tenth curve can appear.

float depth_fade(float depth) {
    float far = depth / float(CURVES * SPACING);
    return (1.0 - 0.62 * far) * (1.0 - smoothstep(0.8, 1.0, far));
}
