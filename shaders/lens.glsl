// The camera. Pixels count from the top left, and a ray is (right, up, 1 ahead).

uniform vec2 size;
uniform mat3 to_ray;
uniform mat3 to_pixel;
