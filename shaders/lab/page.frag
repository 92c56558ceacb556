// Reads the widgets' atlas, or an opaque picture. Writes it tinted, and multiplied by its alpha.

uniform sampler2D image;
uniform bool opaque;

in vec2 place;
in vec4 ink;
out vec4 colour;

void main() {
    vec4 texel = textureLod(image, place, 0.0);
    colour = vec4(ink.rgb * texel.rgb, 1.0) * ink.a * (opaque ? 1.0 : texel.a);
}
