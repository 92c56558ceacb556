// Reads a star's light and the `scenery`'s opacity. Adds the star's glow where it shows through.

uniform sampler2D scenery;

in vec2 spot;
flat in vec3 light;
out vec4 colour;

void main() {
    float squared = dot(spot, spot);
    float glow = exp(-16.0 * squared) + 0.1 * max(1.0 - sqrt(squared), 0.0);
    float clear = 1.0 - texelFetch(scenery, ivec2(gl_FragCoord.xy), 0).a;
    colour = vec4(light * glow * clear, 0.0);
}
