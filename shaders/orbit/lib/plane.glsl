// Reads the viewport. Converts between the plane (y up) and the picture, whose top is GL's row 0.

uniform vec2 size;    // pixels
uniform vec2 centre;  // the point of the plane in the middle of the picture
uniform float scale;  // pixels per unit
uniform vec2 up;      // the direction in the plane that points to the top of the picture

const vec2 SUN = vec2(0.86, 0.51);  // light comes from the right, as in the flight

// A vector as seen by someone whose head points along `top`.
vec2 seen_from(vec2 top, vec2 vector) {
    return vec2(dot(vector, vec2(top.y, -top.x)), dot(vector, top));
}

vec4 to_clip(vec2 point) {
    return vec4(seen_from(up, point - centre) * scale * vec2(2.0, -2.0) / size, 0.0, 1.0);
}

// The corners, from -1 to 1, of squares drawn as six vertices each.
vec2 corner_of(int vertex) {
    int id = vertex % 6;
    return vec2(id == 1 || id > 3, id == 2 || id == 3 || id == 5) * 2.0 - 1.0;
}

// How much of a pixel lies within `half_width` of a line that is `gap` pixels away.
float stroke(float gap, float half_width) {
    return clamp(half_width + 0.5 - abs(gap), 0.0, 1.0);
}
