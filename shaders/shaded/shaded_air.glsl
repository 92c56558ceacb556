// Shafts of shadow and of rain in the air. `shaded_air` says how much of each ray lies in them.

uniform sampler2D shaded_air;

const float SHAFTS_REACH = 6000.0;

// `air` is the haze's colour, part of which is sunlight that shadows take away.
vec3 through_shafts(vec3 colour, vec3 air, vec3 direction, float range, vec2 in_picture) {
    vec2 shares = textureLod(shaded_air, in_picture, 0.0).rg;
    float run = min(range, SHAFTS_REACH), toward = 0.25 + 0.75 / (1.0 + 5.0 * (1.0 - dot(direction, light_from)));
    float hazy = shafts * toward * run / (run + 1100.0);
    shares.x *= 1.7 / (0.7 + shares.x);
    // Lit air is brightened as much as shaded air is dimmed, so that the picture keeps its key.
    colour = colour * (1.0 - 0.62 * min(hazy, 1.1) * shares.x) + air * (0.13 * hazy * (1.0 - shares.x));
    float wet = rain * shares.y * run / 330.0;
    return mix(0.34 * air + 0.1 * skylight, colour, 1.0 / (1.0 + wet * (1.0 + 0.5 * wet)));
}
