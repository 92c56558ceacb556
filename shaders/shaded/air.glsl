// The clear sky, and the haze and mist that lie between the eye and the ground.

const float HAZE_HEIGHT = 450.0, MIST_HEIGHT = 9.0;  // at which each is a quarter as thick

// Also the colour of the haze in that direction, so that far ground melts into the sky.
vec3 clear_sky(vec3 direction) {
    float facing = dot(direction.xz, sun.xz) * inversesqrt(max(dot(sun.xz, sun.xz), 0.3));
    vec3 low = mix(horizon, sunward, 1.0 / (1.0 + 11.0 * max(1.0 - facing, 0.0)));
    float rise = max(direction.y, -0.5 * direction.y);
    float glow = 0.075 / (1.0 + 22.0 * max(1.0 - dot(direction, light_from), 0.0));
    return mix(zenith, low, 1.0 / (1.0 + rise * (2.2 + 16.0 * rise))) + sunlight * glow;
}

// How much of each colour from the ground reaches the eye. `offset` is `range` long.
vec3 transmitted(vec3 offset, float range) {
    // Air thins as 1 / (1 + y / height)^2, whose mean along a straight line is this product.
    vec2 heights = vec2(1.0 / HAZE_HEIGHT, 1.0 / MIST_HEIGHT);
    vec2 thin = (1.0 + eye.y * heights) * (1.0 + max(eye.y + offset.y, 0.0) * heights);
    thin.y *= 1.0 + max(eye.y + offset.y, 0.0) * heights.y;  // so that hills stand clear of it
    vec2 thick = vec2(haze, mist) * range / thin;
    vec3 depth = thick.x * vec3(0.8, 1.0, 1.3) + thick.y;
    // Whatever the air, ground is gone before it ends.
    float left = clamp((1.0 - length(offset.xz) / reach) * (2.2 - 1.2 * veil), 0.0, 1.0);
    left *= min(2.0 - 2.0 * veil, 1.0);
    return left * left * (3.0 - 2.0 * left) / (1.0 + depth * (0.75 + 0.9 * depth));
}
