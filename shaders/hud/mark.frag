// Reads a rounded box, or a label's letters and shadow. Writes either in the ink's colour: the box
// antialiased, with a faint dark rim.

uniform sampler2D atlas;

in vec4 place;
flat in vec4 shape, ink;

out vec4 colour;

void main() {
    float outside = abs(length(max(abs(place.xy) - shape.xy, 0.0)) - shape.w) - shape.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    float opacity = max(cover, 0.25 * clamp(1.0 - outside / 2.5, 0.0, 1.0));
    if (shape.z < 0.0) {
        vec2 found = texelFetch(atlas, ivec2(place.zw), 0).rg;
        cover = found.r;
        opacity = mix(min(2.2 * found.g, 0.65), 1.0, cover);
    }
    colour = vec4(ink.rgb * cover, opacity) * ink.a;
}
