// Linear light on its way to the display.

// A soft shoulder, then a close fit to the sRGB curve.
vec3 tone_map(vec3 colour) {
    vec3 mapped = colour * inversesqrt(0.85 + colour * colour);
    return 1.1 * sqrt(mapped) - 0.1 * mapped;
}

// Even noise from -0.5 to 0.5. One step of it in 8 bits breaks up bands.
float dither(vec2 pixel) { return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5; }

// The light that `tone_map` would show as this. White stands for the least that would round to it.
vec3 light_of(vec3 shown) {
    vec3 root = 5.5 - 5.0 * sqrt(1.21 - 0.4 * min(shown, 0.999)), mapped = root * root;
    return mapped * sqrt(0.85 / (1.0 - mapped * mapped));
}
