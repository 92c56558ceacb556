// Reads `ink`, a colour and its opacity. Blends a smooth line over the picture.

#include "orbit/lib/plane.glsl"

uniform float half_width;
uniform vec4 ink;

in float across;
out vec4 colour;

void main() {
    colour = vec4(ink.rgb, 1.0) * ink.a * stroke(across, half_width);
}
