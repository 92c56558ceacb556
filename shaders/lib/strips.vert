// Reads the borders. Writes upright strips that cover the picture between two of them, FROM above
// and TO below, and each pixel's ray. llvmpipe runs both sides of a branch, so this is how a pixel
// is spared work that only other pixels need.

uniform sampler2D borders;  // for each STRIP of pixels: where ground and close ground start;
                            // and in a second row, where the sky and far ground end

out vec3 ray;
out vec2 in_picture;  // from 0 to 1

float border_row(int border, int left, float bottom) {
    // A pass that is drawn small is filtered, and so is read a little beyond where it is needed.
    float margin = OVERLAP > 0.0 ? 8.0 + OVERLAP * max(size.x, size.y) : 0.0;
    int first = max(left - int(margin), 0) / STRIP;
    int last = min((left + WIDTH - 1 + int(margin)) / STRIP, textureSize(borders, 0).x - 1);
    vec4 highest = vec4(bottom), lowest = vec4(0.0);
    for (int strip = first; strip <= last; strip++) {
        highest = min(highest, texelFetch(borders, ivec2(strip, 0), 0));
        lowest = max(lowest, texelFetch(borders, ivec2(strip, 1), 0));
    }
    if (PACKED == 1) {  // whole blocks, in whole groups of 4 by 4, which llvmpipe shades together
        highest = 8.0 * floor(highest / 8.0);
        lowest = 8.0 * ceil(lowest / 8.0);
    }
    float near = max(lowest.y, highest.x), mixed = min(near, highest.y);
    float row = border == TOP ? 0.0
        : border == SKYLINE ? highest.x - margin
        : border == OPAQUE ? lowest.x + margin
        : border == SOLID ? clamp(lowest.x, highest.x, mixed)
        : border == MIXED ? mixed
        : border == NEAR ? near
        : border == CLOSE ? max(near, highest.y) : bottom;
    return clamp(row, 0.0, bottom);
}

void main() {
    hand_on();
    int left = gl_VertexID / 6 * WIDTH, corner = gl_VertexID % 6;
    bool right = corner == 1 || corner > 3, lower = corner == 2 || corner == 3 || corner == 5;
    vec2 whole = PACKED == 1 ? vec2(4.0, 2.0) * ceil(size / vec2(4.0, 2.0)) : size;
    vec2 pixel = vec2(min(float(left + (right ? WIDTH : 0)), whole.x), border_row(lower ? TO : FROM, left, whole.y));
    gl_Position = vec4(pixel / whole * 2.0 - 1.0, 0.0, 1.0);
    ray = ray_corner + pixel.x * ray_right + pixel.y * ray_down;
    in_picture = pixel / size;
}
