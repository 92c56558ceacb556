// Reads the detail texture. Writes, small, the sky with its clouds. Colours are ready for display,
// and alpha is how much of the sun and the stars shows.

#include "lib/display.glsl"
#include "shaded/clouds.glsl"

in vec3 ray;
out vec4 colour;

void main() {
    vec4 sky = heavens(normalize(ray));
    colour = vec4(tone_map(sky.rgb), sky.a);
}
