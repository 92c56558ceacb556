// Reads a box in pixels. Writes it, turned about its centre.

uniform vec4 box;      // its centre, and half its width and height
uniform float angle;
uniform vec4 to_clip;  // scale and offset
uniform vec4 given_shape, given_ink;

out vec4 place;  // from the centre in pixels (xy), and from 0 to 1 (zw)
flat out vec4 shape, ink;

void main() {
    int id = gl_VertexID;
    vec2 corner = vec2(id == 1 || id > 3, id == 2 || id == 3 || id == 5);
    place = vec4((corner * 2.0 - 1.0) * box.zw, corner);
    vec2 pixel = box.xy + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * place.xy;
    gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
    shape = given_shape;
    ink = given_ink;
}
