// The square that holds a bust, in the units of flyby/alien/clay.py. Row 0 is its top.

vec2 place_of(vec2 uv) { return vec2((uv.x - 0.5) * SIDE, TOP - uv.y * SIDE); }
vec2 uv_of(vec2 place) { return vec2(place.x / SIDE + 0.5, (TOP - place.y) / SIDE); }

const float NOTHING = -2.0;  // the depth where a ray meets no clay
