// Reads a patch's `cell` and `span`. Writes its square, and where its picture lies on that.

#include "orbit/lib/plane.glsl"

uniform vec2 cell;
uniform float span;   // in the plane's units
uniform float inner;  // the share of the picture's width that is not its border

out vec2 uv;

void main() {
    vec2 corner = corner_of(gl_VertexID);
    uv = 0.5 + corner * vec2(0.5, -0.5) * inner;
    gl_Position = to_clip((cell + 0.5 + 0.5 * corner) * span);
}
