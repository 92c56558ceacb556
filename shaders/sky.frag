// Reads the small backdrop. Writes it full size, with what must be sharp: the sun, or the stars.

#include "air.glsl"
#include "night.glsl"

uniform sampler2D clouds;

out vec4 colour;

void main() {
    vec4 backdrop = texture(clouds, view.zw);
#if NIGHT
    vec4 planet = ringed_planet(view.xy) * backdrop.a;
    vec3 sky = backdrop.rgb + stars(view.xy) * backdrop.a * smoothstep(0.0, 0.15, view.y);
    sky = sky * (1.0 - planet.a) + planet.rgb + 0.3 * planet.a * backdrop.rgb;
#else
    float disc = 1.0 - smoothstep(0.017, 0.024, distance(view.xy, sun.xy / sun.z));
    vec3 sky = mix(backdrop.rgb, vec3(1.0, 0.99, 0.93), disc * backdrop.a);
#endif
    colour = vec4(sky + dither(), 1.0);
}
