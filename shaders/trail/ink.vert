// Reads a run of pixels' left, top, right and bottom. Writes that box.

uniform vec4 to_clip;  // scale and offset
uniform float given_half_width;

in vec4 box;

out vec2 pixel;
flat out float half_width;

void main() {
    pixel = mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
    half_width = given_half_width;
}
