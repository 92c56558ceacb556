// Shafts of shadow and of rain in the air. `shaded_air` says how much of each ray lies in them.

uniform sampler2D shaded_air;

const float SHAFTS_REACH = 7000.0;

// `air` is the haze's colour, part of which is sunlight that shadows take away.
vec3 through_shafts(vec3 colour, vec3 air, vec3 direction, float range, vec2 in_picture) {
    vec2 shares = textureLod(shaded_air, in_picture, 0.0).rg;
    float run = min(range, SHAFTS_REACH), toward = 0.25 + 0.75 / (1.0 + 5.0 * (1.0 - dot(direction, light_from)));
    float hazy = shafts * toward * run / (run + 1100.0);
    // Lit air is brightened as much as shaded air is dimmed, so that the picture keeps its key.
    colour = colour * (1.0 - 0.55 * min(hazy, 1.2) * shares.x) + air * (0.05 * hazy * (1.0 - shares.x));
    float wet = rain * shares.y * run / 650.0;
    return mix(0.62 * air + 0.14 * skylight, colour, 1.0 / (1.0 + wet * (1.0 + 0.5 * wet)));
}
