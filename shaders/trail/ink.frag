// Reads what the segments cover. Writes the trail's colours, multiplied by their opacity.

uniform sampler2D covers;

in vec2 pixel;
flat in float preview;

out vec4 colour;

vec4 over(vec4 below, vec3 ink, float opacity) { return mix(below, vec4(ink, 1.0), opacity); }

void main() {
    vec4 cover = texelFetch(covers, ivec2(pixel), 0);
    colour = over(vec4(0.0), vec3(0.05, 0.02, 0.0), max(0.55 * cover.b, 0.5 * preview * cover.a));
    colour = over(colour, vec3(1.0), preview * cover.g);
    colour = over(colour, vec3(INK_RED, INK_GREEN, INK_BLUE), cover.r);
}
