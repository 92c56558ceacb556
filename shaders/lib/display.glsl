// Linear light on its way to the display.

// A soft shoulder, then the sRGB curve with a little more contrast, as a camera gives it.
vec3 tone_map(vec3 colour) {
    vec3 mapped = colour * inversesqrt(0.85 + colour * colour);
    return 0.9 * sqrt(mapped) + 0.1 * mapped;
}

// Even noise from -0.5 to 0.5. One step of it in 8 bits breaks up bands.
float dither(vec2 pixel) { return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5; }

// The light that `tone_map` would show as this. White stands for the least that would round to it.
vec3 light_of(vec3 shown) {
    vec3 root = 5.0 * sqrt(0.81 + 0.4 * min(shown, 0.999)) - 4.5, mapped = root * root;
    return mapped * sqrt(0.85 / (1.0 - mapped * mapped));
}
