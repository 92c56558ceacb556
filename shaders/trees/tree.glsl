// The tree that a vertex belongs to. Each has four vertices.

uniform sampler2D trees;      // a row for each tile of a ring, and two texels for each of its trees
uniform isampler2D in_order;  // those rows and numbers, the nearest tree's first
uniform vec3 among_trees;     // the eye's place in that ring
uniform ivec2 order;  // the first tree to be drawn, and the step to the next

vec3 foot;  // from the eye
float stature, model;
vec3 foliage;

void read_tree() {
    int tree = order.x + order.y * (gl_VertexID >> 2);
    tree = texelFetch(in_order, ivec2(tree & (ROW - 1), tree / ROW), 0).r;
    ivec2 texel = ivec2(2 * (tree & 0xFFFF), tree >> 16);
    vec4 first = texelFetch(trees, texel, 0), second = texelFetch(trees, texel + ivec2(1, 0), 0);
    foot = first.xyz - among_trees;
    foot.xz -= TREES_ROUND * round(foot.xz / TREES_ROUND);
    stature = first.w;
    model = second.x;
    foliage = second.yzw;
}
