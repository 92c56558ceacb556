// Reads what the segments cover. Writes the trail's colours, multiplied by their opacity.

uniform sampler2D covers;

in vec2 pixel;
flat in float half_width;

out vec4 colour;

vec4 over(vec4 below, vec3 ink, float opacity) { return mix(below, vec4(ink, 1.0), opacity); }

void main() {
    vec4 cover = texelFetch(covers, ivec2(pixel), 0);
    // A white edge and a soft shadow set it off from any ground, red rock and snow included.
    float away = (1.0 - cover.b) * (RIM * half_width + 1.0);
    float edge = clamp(1.4 * half_width + 0.5 - away, 0.0, 1.0);
    colour = over(vec4(0.0), vec3(0.0), 0.45 * max(min(2.0 * cover.b, 1.0), cover.a));
    colour = over(colour, vec3(1.0), max(0.92 * edge, cover.g));
    colour = over(colour, vec3(INK_RED, INK_GREEN, INK_BLUE), cover.r);
}
