// Reads `salt` and the climate's `air`. Writes faint clouds of gas into a small texture.

#include "orbit/lib/grain.glsl"

uniform int salt;
uniform vec3 air;

in vec2 uv;
out vec4 colour;

void main() {
    vec2 point = uv * 4.0;
    point += 1.1 * vec2(billows(point, salt + 10), billows(point, salt + 20));
    float blue = smoothstep(0.35, 0.85, billows(point, salt));
    float tinted = smoothstep(0.42, 0.9, billows(point * 0.8, salt + 30));
    float dust = smoothstep(0.25, 0.65, billows(point * 2.3, salt + 40));
    vec3 gas = blue * vec3(0.07, 0.10, 0.30) + tinted * 0.2 * air;
    // Stored four times too bright, so that 8 bits hold it without bands.
    colour = vec4(4.0 * (vec3(0.008, 0.010, 0.030) + gas * (0.35 + 0.65 * dust)), 1.0);
}
