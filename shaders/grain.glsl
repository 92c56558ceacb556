// Where detail finer than a sample lies on the ground. It is taken from whichever side the ground
// faces, so that walls are not stretched.
//
// A texel holds a tilt for the normal (xy), mottling (z), and layers or ripples (w).

#include "scene.glsl"

uniform sampler2DArray detail;

// Tiles to a unit. A tile is one pair long and a tenth of the world wide, so it always joins up.
const vec3 TILES = vec3(10.0 / float(SAMPLES), 1.0 / float(SPACING), 1.0 / float(SPACING));

// The side from which the ground is textured.
struct Face {
    bool steep;
    bool aside;  // a steep face that looks across the flight
    bool wet;
};

vec2 on_face(Face face, vec3 tiles) {
    return face.steep ? vec2(face.aside ? tiles.z : tiles.x, tiles.y) : tiles.xz;
}

// A texel's tilt, in the world.
vec3 off_face(Face face, vec2 tilt) {
    return !face.steep ? vec3(tilt.x, 0.0, tilt.y) : face.aside ? vec3(0.0, tilt.yx) : vec3(tilt, 0.0);
}

// Where the eye stands in the tile. On water it drifts, which moves the waves.
vec2 tile_origin(Face face) {
    return on_face(face, vec3(eye.xy * TILES.xy, weather.w)) + (face.wet ? weather.z : 0.0);
}

// Where the wind ripples the ground, its steep faces are sand too, and not cracked rock.
float rockiness() { return 1.0 / (1.0 + 3.0 * patterns.y); }

int layer_of(Face face) { return face.steep ? CLIFF : face.wet ? WAVES : LEVEL_GROUND; }

// The mipmap level for a pixel that covers this many square units of ground.
float blur_for(float area) {
    const float TEXELS = float(DETAIL_SIZE) / float(SPACING);
    // A float's bits are close to its logarithm.
    return float(floatBitsToInt(area * (TEXELS * TEXELS))) / 16777216.0 - 63.5;
}
