// From the world to the picture, for vertex shaders.

// Towards the middle of the picture.
vec3 ahead() { return ray_corner + 0.5 * (size.x * ray_right + size.y * ray_down); }

// The clip position of an offset from the eye. What is nearer than `nearest` is cut away.
vec4 projected(vec3 offset, float nearest) {
    float depth = dot(offset, ahead());
    vec2 pixels = vec2(dot(offset, ray_right), dot(offset, ray_down)) / (pixel_angle * pixel_angle);
    return vec4(2.0 * pixels / size, depth - 2.0 * nearest, depth);
}

// Where a vertex goes to draw nothing.
const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0);
