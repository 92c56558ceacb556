// Sun and sky on the ground, and linear light on its way to the display. The includer declares
// `sun`, `sunlight` and `skylight`.

// The light that falls on a surface. `sun_share` is what the shadows leave.
vec3 daylight(vec3 normal, float sun_share) {
    // Sunlit ground throws warm light back onto slopes, above all on those that face away.
    float toward = normal.x * sun.x + normal.z * sun.z;
    float bounce = (1.0 - normal.y) * (0.11 - 0.05 * toward);
    float direct = max(dot(normal, sun), 0.0) * sun_share;
    return skylight * (0.7 + 0.42 * normal.y + 0.2 * toward) + sunlight * (direct + bounce * (0.3 + sun.y));
}

// A soft shoulder, then a close fit to the sRGB curve.
vec3 tone_map(vec3 colour) {
    vec3 mapped = colour * inversesqrt(0.85 + colour * colour);
    return 1.1 * sqrt(mapped) - 0.1 * mapped;
}
