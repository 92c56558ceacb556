// Reads the `scenery` texture, which has the picture's size. Writes it, opaque.

uniform sampler2D scenery;

out vec4 colour;

void main() {
    colour = vec4(texelFetch(scenery, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}
