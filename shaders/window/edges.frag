// Reads a small picture. Writes it enlarged: smoothed along each edge, and steepened across it.
// Where there is no edge, or no strength, this is the bilinear picture.

uniform sampler2D picture;
uniform vec4 steps;  // a pixel of the window, and one of the picture, in shares of the whole

flat in float strength;
out vec4 colour;

const vec3 LUMA = vec3(0.3, 0.6, 0.1);

void main() {
    vec2 at = vec2(gl_FragCoord.x * steps.x, 1.0 - gl_FragCoord.y * steps.y), texel = steps.zw;
    vec3 a = textureLod(picture, at + texel * vec2(-1.0, -1.0), 0.0).rgb;
    vec3 b = textureLod(picture, at + texel * vec2(1.0, -1.0), 0.0).rgb;
    vec3 c = textureLod(picture, at + texel * vec2(-1.0, 1.0), 0.0).rgb;
    vec3 d = textureLod(picture, at + texel * vec2(1.0, 1.0), 0.0).rgb;
    vec2 slope = vec2(dot(b + d - a - c, LUMA), dot(c + d - a - b, LUMA));
    float contrast = length(slope) + 1e-6, edge = strength * smoothstep(0.06, 0.3, contrast);

    vec2 along = vec2(-slope.y, slope.x) * texel * (0.85 * edge / contrast);
    vec3 middle = textureLod(picture, at + along, 0.0).rgb;
    middle = 0.5 * (middle + textureLod(picture, at - along, 0.0).rgb);

    // Never beyond the colours round it, so nothing rings.
    vec3 low = min(min(min(a, b), min(c, d)), middle), high = max(max(max(a, b), max(c, d)), middle);
    colour = vec4(clamp(middle + 1.0 * edge * (middle - 0.25 * (a + b + c + d)), low, high), 1.0);
#if TILE
    colour.rgb -= 0.8 / 255.0;  // to match the stretch round the tile, which rounds down
#endif
}
