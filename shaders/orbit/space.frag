// Reads the `nebula` texture. Writes it, dithered, over the whole picture, with no opacity.

#include "orbit/plane.glsl"

uniform sampler2D nebula;

out vec4 colour;

void main() {
    vec2 uv = (gl_FragCoord.xy - 0.5 * size) / max(size.x, size.y) + 0.5;
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    colour = vec4(texture(nebula, uv).rgb / 4.0 + dither / 255.0, 0.0);
}
