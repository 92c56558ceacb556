// Reads a layer's shapes. Writes, from 0 to 1, how its height tilts a normal, and its two patterns.

uniform sampler2D shapes;

in vec2 uv;
out vec4 detail;

void main() {
    vec2 tilt = vec2(
        textureOffset(shapes, uv, ivec2(-1, 0)).x - textureOffset(shapes, uv, ivec2(1, 0)).x,
        textureOffset(shapes, uv, ivec2(0, -1)).x - textureOffset(shapes, uv, ivec2(0, 1)).x);
    detail = 0.5 + 0.5 * vec4(tilt * inversesqrt(4.0 + dot(tilt, tilt)), texture(shapes, uv).yz);
}
