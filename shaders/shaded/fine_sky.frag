// Reads the small backdrop. Writes it at full size, behind everything.

uniform sampler2D backdrop;

in vec2 in_picture;
out vec4 colour;

void main() {
    colour = vec4(texture(backdrop, in_picture).rgb, 1.0);
    gl_FragDepth = 1.0;
}
