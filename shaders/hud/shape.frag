// Reads a rounded box: half its inner size, its radius, and the radius of a hollow. Writes it
// antialiased, with a faint dark rim.

in vec4 place;
flat in vec4 shape, ink;

out vec4 colour;

void main() {
    float outside = abs(length(max(abs(place.xy) - shape.xy, 0.0)) - shape.w) - shape.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0), rim = 0.25 * clamp(1.0 - outside / 2.5, 0.0, 1.0);
    colour = vec4(ink.rgb * cover, max(cover, rim)) * ink.a;
}
