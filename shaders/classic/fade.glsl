// What both line passes share.

const vec3 WATER = vec3(0.0, 0.85, 0.9);

// Lines dim with depth, and are gone at `far` = 1, where new ones appear.
float depth_fade(float far) {
    return (1.0 - 0.5 * far) * clamp(5.0 - 5.0 * far, 0.0, 1.0);
}
