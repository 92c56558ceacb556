// An integer hash, which unlike a sine hash gives the same numbers on every GPU.

uint hash(ivec2 cell, int salt) {
    uint bits = uint(cell.x) + 0x3c6ef35fu * uint(cell.y) + 0x9e3779b9u * uint(salt);
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

// Three numbers from 0 to 1.
vec3 random3(ivec2 cell, int salt) {
    uint bits = hash(cell, salt);
    return vec3(ivec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u)) / 1023.0;
}
