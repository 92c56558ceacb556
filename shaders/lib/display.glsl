// Linear light on its way to the display.

// A long shoulder, which keeps the folds of snow and cloud, and then the sRGB curve with a little
// more contrast, as a camera gives it. Light of about 5 is white.
vec3 tone_map(vec3 colour) {
    vec3 mapped = colour / (0.58 + colour);
    return min(0.58 * sqrt(mapped) + 0.51 * mapped, 1.0);
}

// The least light that `tone_map` shows as this.
vec3 light_of(vec3 shown) {
    vec3 root = (sqrt(0.58 * 0.58 + 2.04 * max(shown, 0.0)) - 0.58) / 1.02, mapped = root * root;
    return 0.58 * mapped / (1.0 - mapped);
}

// Even noise from -0.5 to 0.5. One step of it in 8 bits breaks up bands.
float dither(vec2 pixel) { return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5; }
