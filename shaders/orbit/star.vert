// Reads the viewport, `salt` and `clock`. Writes a small square for each background star.

#include "orbit/lib/plane.glsl"
#include "orbit/lib/grain.glsl"

uniform int salt;
uniform float clock;

out vec2 spot;  // -1 to 1 across the square
flat out vec3 light;

float own(int what) {
    return hashed(ivec3(gl_VertexID / 6, what, salt));
}

void main() {
    float magnitude = pow(abs(own(0)), 9.0);
    float longer = max(size.x, size.y);
    // Brighter stars are nearer, and slide more as the view pans.
    vec2 slide = centre * vec2(-1.0, 1.0) * (0.008 + 0.02 * magnitude);
    vec2 place = (fract(vec2(own(1), own(2)) + slide) - 0.5) * length(size) * 1.02;
    place = seen_from(up * vec2(-1.0, 1.0), place);
    float reach = (2.0 + 4.5 * magnitude) * max(longer / 1280.0, 0.8);
    float twinkle = 0.85 + 0.15 * sin(clock * (0.8 + 2.0 * own(3)) + 6.28 * own(4));
    light = mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.88, 0.72), own(5) * own(5));
    light *= (0.16 + 0.4 * own(6) + 0.8 * magnitude) * twinkle * min(longer / 640.0, 1.0);
    spot = corner_of(gl_VertexID);
    gl_Position = vec4((place + spot * reach) * 2.0 / size, 0.0, 1.0);
}
