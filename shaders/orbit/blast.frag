// Reads the `age` of an explosion in seconds, and its `ink`. Adds a fireball and a ring.

#include "orbit/lib/grain.glsl"

uniform float reach;
uniform float age;
uniform vec3 ink;

in vec2 offset;
out vec4 colour;

void main() {
    float away = length(offset) / reach;
    float front = 1.0 - exp(-1.3 * age);
    float ring = (away - front) * (away > front ? 90.0 : 14.0);
    float rays = grain(offset / (away * reach + 1e-6) * 9.0, 3);
    float ball = away / (0.04 + front * (0.3 + 0.2 * rays));
    float light = 4.0 * exp(-2.2 * age) / (1.0 + ball * ball * ball * ball);
    light += 0.9 * exp(-1.4 * age) * (0.6 + 0.4 * rays) / (1.0 + ring * ring);
    light *= smoothstep(0.0, 0.06, age) * (1.0 - smoothstep(0.8, 1.0, away));
    colour = vec4(light * mix(ink, vec3(1.0), min(0.35 * light, 1.0)), 0.0);
}
