// Reads a place in a tree's shadow. Writes how dark it is there: an oval that narrows to its tip.

in vec2 off;
out vec4 shadow;

void main() { shadow = vec4(1.0 - smoothstep(0.6, 1.0, length(off * vec2(1.2 + 0.3 * off.y, 1.0)))); }
