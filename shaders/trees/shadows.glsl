// Where an offset from the eye lies on the map of the trees' shadows, from -1 to 1.

vec2 on_shadow_map(vec2 offset) {
    // The map's texels, three to a unit, stay fixed to the ground, or shadows would crawl.
    return (offset + fract(eye.xz)) / SHADOW_REACH;
}
