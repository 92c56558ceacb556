// The ground between the eye and an alien, as flyby/alien/sighting.py finds it.

uniform sampler2D skyline;

// How much of a place in the alien's square shows over that ground.
float in_view(vec2 uv) {
    return clamp((textureLod(skyline, vec2(uv.x, 0.5), 0.0).r - uv.y) * 9.0, 0.0, 1.0);
}
