// Reads a square's middle and side, in texels. Writes it as a point, or else one triangle over all.

uniform bool as_points;
uniform vec2 target_size, pixels_to_a_texel;

in vec3 square;
flat out vec2 texel_size;

void main() {
    hand_on();
    vec2 place = as_points ? min(square.xy / target_size, 1.0) : 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
    gl_PointSize = max(square.z, 1.0);
    texel_size = pixels_to_a_texel;
}
