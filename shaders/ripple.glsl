// How far waves shift a reflection: a share of the picture for each unit of their tilt.

const vec2 RIPPLE = vec2(0.015, 0.06);
const float MOST_TILT = 1.0;
