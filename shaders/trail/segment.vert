// Reads a segment of the trail, already in pixels. Writes a box round it.

uniform vec2 target_size;
uniform float half_width, preview;
uniform vec3 given_hits;  // their pixels to one of the target's (xy), and 1 if they hide anything

in vec3 start, end;  // x and y, and 1 / depth
in float kind;

out vec2 pixel;
flat out vec3 from, to, to_hits;
flat out vec3 pen;  // the kind, the half width and the preview

void main() {
    vec2 run = end.xy - start.xy;
    vec2 along = dot(run, run) > 1e-8 ? normalize(run) : vec2(1.0, 0.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float margin = half_width * (kind == 0.0 ? RIM : 1.0) + 1.0;
    pixel = (corner.x < 0.0 ? start.xy : end.xy) + margin * mat2(along, -along.y, along.x) * corner;
    gl_Position = vec4(2.0 * pixel / target_size - 1.0, 0.0, 1.0);
    from = start;
    to = end;
    to_hits = given_hits;
    pen = vec3(kind, half_width, preview);
}
