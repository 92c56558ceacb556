// Reads nothing. Integer hashes and the value noise made of them, the same on every GPU.

// From 0 to 1.
float hashed(ivec3 cell) {
    uvec3 bits = uvec3(cell) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint mixed = bits.x + bits.y + bits.z + 0x27D4EB2Fu;
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6Du;
    mixed = (mixed ^ (mixed >> 13)) * 0x297A2D39u;
    return float(int(mixed >> 8)) / 16777216.0;
}

float grain(vec2 point, int salt) {
    ivec3 cell = ivec3(floor(point), salt);
    vec2 t = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(hashed(cell), hashed(cell + ivec3(1, 0, 0)), t.x),
               mix(hashed(cell + ivec3(0, 1, 0)), hashed(cell + ivec3(1, 1, 0)), t.x), t.y);
}

float billows(vec2 point, int salt) {
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * grain(point, salt + octave);
        point = mat2(1.6, 1.2, -1.2, 1.6) * point + 7.3;
        weight *= 0.52;
    }
    return sum;
}
