// Reads a direction and a radius. Writes a square round that place in the sky.

#include "lib/project.glsl"

uniform vec3 toward;
uniform float radius;
uniform float extent;  // in radii, of what is drawn

out vec2 off;     // in radii
out float rise;   // above the horizon
flat out float blur;  // a pixel, in radii

void main() {
    hand_on();
    int corner = gl_VertexID;
    off = (extent + 2.0 * pixel_angle / radius) * vec2(corner == 1 || corner > 3 ? 1.0 : -1.0, corner == 2 || corner == 3 || corner == 5 ? 1.0 : -1.0);
    vec3 right = normalize(vec3(toward.z + 1e-6, 0.0, -toward.x));
    vec3 offset = toward + radius * (off.x * right + off.y * cross(toward, right));
    gl_Position = projected(offset, 0.01);
    rise = offset.y;
    blur = pixel_angle / radius;
}
