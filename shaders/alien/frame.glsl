// The square that holds a bust, in the units of flyby/alien/sculpture.py. Row 0 is its top.

vec2 place_of(vec2 uv) { return vec2((uv.x - 0.5) * SIDE, TOP - uv.y * SIDE); }
vec2 uv_of(vec2 place) { return vec2(place.x / SIDE + 0.5, (TOP - place.y) / SIDE); }

const float NOTHING = -2.0;  // the depth where a ray meets no clay

// From linear light. An alien is lit for the dark, so it takes no part in the land's exposure.
vec3 displayed(vec3 light) { return sqrt(max(light, 0.0) / (1.0 + max(light, 0.0))); }
