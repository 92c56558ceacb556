// Where a fragment of lib/squares.vert lies. A point has no varyings, so `main` first calls `locate`.

flat in vec2 texel_size;  // in pixels

vec3 ray;
vec2 in_picture;  // from 0 to 1

void locate() {
    vec2 pixel = gl_FragCoord.xy * texel_size;
    ray = ray_corner + pixel.x * ray_right + pixel.y * ray_down;
    in_picture = pixel / size;
}
