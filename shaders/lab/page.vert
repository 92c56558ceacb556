// Reads a corner of a widget's triangle, in pixels from the top left. Writes it with row 0 on top.

uniform vec2 page_size;

in vec2 pixel;
in vec2 given_place;
in vec4 given_ink;
out vec2 place;
out vec4 ink;

void main() {
    gl_Position = vec4(2.0 * pixel / page_size - 1.0, 0.0, 1.0);
    place = given_place;
    ink = given_ink;
}
