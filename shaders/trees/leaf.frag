// Reads a leaf's looks. Writes them, from 0 to 1, over a small disc.

in vec2 off;
flat in vec3 looks;
out vec4 texel;

void main() {
    if (dot(off, off) > 1.0) discard;
    texel = vec4(0.5 + 0.5 * looks.xy, looks.z, 1.0);
}
