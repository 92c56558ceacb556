// Reads the atlas. Writes the depth of a tree's opaque middle, so that nothing behind it is shaded.

uniform sampler2D atlas;

in vec2 in_atlas;
flat in int level;
out vec4 nothing;

void main() {
    if (texelFetch(atlas, ivec2(in_atlas * vec2(VIEWS, MODELS) * float(256 >> level)), level).a < 0.97) discard;
    nothing = vec4(0.0);
}
