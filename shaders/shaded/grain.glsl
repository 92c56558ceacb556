// Where detail finer than a sample lies on the ground. It is taken from whichever side the ground
// faces, so that walls are not stretched.
//
// A texel holds a tilt for the normal (xy), mottling (z), and layers or ripples (w).

uniform sampler2DArray detail;

// Tiles to a unit. A tile is one pair long and a tenth of a lane wide, so it always joins up.
const vec3 TILES = vec3(10.0 / float(SAMPLES), 1.0 / float(SPACING), 1.0 / float(SPACING));

// The side from which the ground is textured.
struct Face {
    bool steep;
    bool aside;  // a steep face that looks along x
};

vec2 on_face(Face face, vec3 tiles) {
    return face.steep ? vec2(face.aside ? tiles.z : tiles.x, tiles.y) : tiles.xz;
}

// Where an offset from the eye lies in the tiles that are spread wide over far ground.
vec3 broad_place(vec3 offset) { return vec3(broad_origin + offset.xz * broad_tiles, (eye.y + offset.y) * broad_tiles.x).xzy; }

// A texel's tilt, in the world.
vec3 off_face(Face face, vec2 tilt) {
    return !face.steep ? vec3(tilt.x, 0.0, tilt.y) : face.aside ? vec3(0.0, tilt.yx) : vec3(tilt, 0.0);
}

// From 0 on level ground to 1 on a cliff.
float steepness(vec3 normal) { return clamp((0.8 - normal.y) / 0.16, 0.0, 1.0); }

// The mipmap level for a pixel that covers this many square units of ground.
float blur_for(float area) {
    const float TEXELS = float(DETAIL_SIZE) / float(SPACING);
    // A float's bits are close to its logarithm.
    return float(floatBitsToInt(area * (TEXELS * TEXELS))) / 16777216.0 - 63.5;
}
