// What scene.vert hands to the passes that shade. These would be uniforms, but llvmpipe reads a
// uniform anew for every eight pixels, at twelve times the cost of a multiplication.

#ifndef HANDED
#define HANDED in
#endif

HANDED vec4 view;  // xy the ray's right and up; zw the place in the picture, from 0 to 1
HANDED vec3 haze;  // the horizon's colour in this column

flat HANDED vec4 eye;  // x, altitude, row in the ring; w is the angle of one pixel
flat HANDED vec4 picture;  // one pixel as a share of the picture (xy) and as a step of the ray (zw)
flat HANDED vec3 sun;
flat HANDED vec3 sunlight;
flat HANDED vec3 skylight;
flat HANDED vec3 zenith;
flat HANDED vec4 beyond;   // the colour and the height of the ground beyond the horizon
flat HANDED vec4 weather;  // cloud cover, the skyline's height, the waves' phase, the tile's phase
flat HANDED vec4 drift;    // xy the clouds' offset; z picks the seed's sky; w the sample's nudge
// xy how strongly cliffs are layered and level ground rippled; zw the valley's x in the far ranges
flat HANDED vec4 patterns;

// In display colours.
HANDED vec3 shown_haze;
HANDED vec3 shown_sky;
flat HANDED vec3 shown_sun;
