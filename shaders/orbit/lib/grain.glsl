// Reads nothing. Value noise.

#include "lib/hash.glsl"

// From 0 to 1.
float hashed(ivec3 cell) { return float(int(hash(cell.xy, cell.z) >> 8)) / 16777216.0; }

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
