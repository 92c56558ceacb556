// Reads a salt. Writes a small triangle for each star above the horizon.

#include "lib/hash.glsl"
#include "lib/project.glsl"

uniform int salt;
uniform mat3 turned;
uniform float darkness;

out vec2 off;  // in the star's widths
flat out vec3 light;

void main() {
    hand_on();
    int star = gl_VertexID / 3, corner = gl_VertexID % 3;
    vec3 place = random3(ivec2(star, 0), salt) + random3(ivec2(star, 1), salt) / 1023.0;
    vec3 kind = random3(ivec2(star, 2), salt);
    place.y = 2.0 * place.y - 1.0;
    float turn = 6.283185 * place.x, level = sqrt(max(1.0 - place.y * place.y, 0.0));
    vec3 toward = vec3(level * sin(turn), place.y, level * cos(turn));
    // Two in five gather into a band, the galaxy seen edge-on.
    vec3 pole = normalize(random3(ivec2(0), salt) - vec3(0.5, 0.9, 0.5));
    if (kind.z < 0.4) toward = normalize(toward - (0.92 - 0.6 * kind.z) * dot(toward, pole) * pole);
    toward = turned * toward;

    // A star is never narrower than a pixel, or it would flicker as the craft turns.
    float width = max(0.8 * pixel_angle, 0.0007), bright = 0.1 + 1.1 * pow(abs(kind.x), 9.0);
    // The brightest come out first.
    bright *= smoothstep(0.0, 0.3, darkness - 0.7 + 0.55 * min(bright, 1.0)) * smoothstep(0.0, 0.2, toward.y);
    light = mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.88, 0.72), kind.y) * bright * min(0.0011 / pixel_angle, 1.1);
    off = corner == 0 ? vec2(0.0, 4.4) : vec2(corner == 1 ? -3.8 : 3.8, -2.2);
    gl_Position = projected(toward + (off.x * ray_right + off.y * ray_down) * (width / pixel_angle), 0.01);
    if (toward.y < 0.0) gl_Position = NOWHERE;
}
