// Reads a climate's palette.

uniform vec3 crust;
uniform vec3 pale_rock;
uniform vec3 dark_rock;
uniform vec3 air;
uniform vec3 core;
