// Reads a star's light. Adds its glow.

in vec2 spot;
flat in vec3 light;
out vec4 colour;

void main() {
    float squared = dot(spot, spot);
    colour = vec4(light * (exp(-16.0 * squared) + 0.1 * max(1.0 - sqrt(squared), 0.0)), 0.0);
}
