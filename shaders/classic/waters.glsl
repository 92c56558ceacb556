// Reads the rings of flyby/render/classic/waters.py.

uniform sampler2DArray shores;

// Whether there is a river or a lake at an offset from the eye.
bool is_wet(vec2 offset) {
    float level = ceil(log2(clamp(length(offset) / (sharp_reach - 40.0), 1.0, map_reach)));
    vec2 place = ((eye.xz + offset) * exp2(-level) + 0.5) / ring_side;
    return textureLod(shores, vec3(place, level), 0.0).r > 127.4 / 255.0;
}
