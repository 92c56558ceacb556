// Reads a label's letters and shadow. Writes them in the ink's colour.

uniform sampler2D label;

in vec4 place;
flat in vec4 shape, ink;

out vec4 colour;

void main() {
    vec2 found = texture(label, place.zw).rg;
    colour = vec4(ink.rgb * found.r, mix(min(2.2 * found.g, 0.65), 1.0, found.r)) * ink.a;
}
