// Reads the viewport. Converts between the plane (y up) and the picture, whose top is GL's row 0.

uniform vec2 size;    // pixels
uniform vec2 centre;  // the point of the plane in the middle of the picture
uniform float scale;  // pixels per unit

const vec2 SUN = vec2(0.86, 0.51);  // light comes from the right, as in the flight

vec4 to_clip(vec2 point) {
    return vec4((point - centre) * scale * vec2(2.0, -2.0) / size, 0.0, 1.0);
}

vec2 from_pixel(vec2 pixel) {
    return centre + (pixel - 0.5 * size) * vec2(1.0, -1.0) / scale;
}

// The corners, from -1 to 1, of a square drawn as a strip of four vertices.
vec2 corner_of(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

// How much of a pixel lies within `half_width` of a line that is `gap` pixels away.
float stroke(float gap, float half_width) {
    return clamp(half_width + 0.5 - abs(gap), 0.0, 1.0);
}
