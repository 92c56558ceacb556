// Reads one mark for each instance. Writes its box, turned about its centre.

uniform vec4 to_clip;  // scale and offset

in vec4 box;      // in pixels: its centre, and half its width and height
in vec3 turn;     // the angle, and where a label's centre lies in the atlas
in vec4 outline;  // half a shape's inner size, its radius, and that of a hollow; negative for a label
in vec4 paint;

out vec4 place;  // in pixels: from the centre (xy), and in the atlas (zw)
flat out vec4 shape, ink;

void main() {
    int id = gl_VertexID;
    vec2 offset = (vec2(id == 1 || id > 3, id == 2 || id == 3 || id == 5) * 2.0 - 1.0) * box.zw;
    vec2 pixel = box.xy + mat2(cos(turn.x), sin(turn.x), -sin(turn.x), cos(turn.x)) * offset;
    gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
    place = vec4(offset, outline.z < 0.0 ? turn.yz + offset : vec2(0.5));
    shape = outline;
    ink = paint;
}
