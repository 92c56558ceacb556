// Where the camera stands among the scroller's rows. Row 0 is the one at or just behind it.

uniform vec3 position;  // x within the wrap, altitude, and the distance past row 0
uniform int ring_row;   // row 0 in the ring textures
uniform int pair_row;   // row 0 within its pair of curves
uniform float summit;   // no ground in view is higher
