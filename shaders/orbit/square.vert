// Reads `place` and `reach` in the plane. Writes a square that reaches that far around the place.

#include "orbit/lib/plane.glsl"

uniform vec2 place;
uniform float reach;

out vec2 offset;  // from `place`, in the plane's units

void main() {
    offset = corner_of(gl_VertexID) * reach;
    gl_Position = to_clip(place + offset);
}
