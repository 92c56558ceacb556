// The format of the maps that bake.frag writes for each sample of ground.
//
// light:    rg the normal, b the sun's share divided by the sky's, a the height near the water line
// surface:  rgb the root of the colour times the sky's share, a the grain
// lit:      rgb the lit colour, ready for display; a the kind of surface, on the scale below

// From 0, open water in the sun, through the shore and ever rougher level ground, to cliffs that
// face along the flight and cliffs that face across it.
const float LIT_SHORE = 0.25, LIT_CLIFF = 0.64, LIT_CLIFF_ASIDE = 0.76;

const float SUN_RANGE = 3.0;    // the largest ratio of sun to sky
const float SHORE_RANGE = 3.0;  // heights either side of the water line

// Stereographic, which unlike x and z alone keeps steep walls apart in 8 bits.
vec2 pack_normal(vec3 normal) { return normal.xz / (1.0 + normal.y) * 0.5 + 0.5; }

vec3 map_normal(vec4 light) {
    vec2 flat_part = light.xy * 2.0 - 1.0;
    float scale = 2.0 / (1.0 + dot(flat_part, flat_part));
    return vec3(flat_part.x * scale, scale - 1.0, flat_part.y * scale);
}

float map_sun(vec4 light) { return light.z * light.z * SUN_RANGE; }
float map_shore(vec4 light) { return (light.w * 2.0 - 1.0) * SHORE_RANGE; }
float map_layers(vec4 surface) { return max(surface.a * 2.0 - 1.0, 0.0); }

// How strongly detail tilts the normal: most on cliffs and in woods, least on rippled sand.
float map_bumps(vec4 surface, vec3 normal) {
    float clumps = max(1.0 - surface.a * 2.0, 0.0), cliff = smoothstep(0.24, 0.44, 1.0 - normal.y);
    return mix(max(0.36 - 0.6 * map_layers(surface), 0.06), 0.9, cliff) + 0.9 * clumps;
}

// From x and the row in the ring.
vec2 map_uv(vec2 place) { return (place + 0.5) / vec2(SAMPLES, RING); }
