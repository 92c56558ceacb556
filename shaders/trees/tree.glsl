// The tree that a vertex belongs to. Each has four vertices, and two texels; the nearest is first.

uniform sampler2D trees;
uniform ivec2 order;  // the first tree to be drawn, and the step to the next

vec3 foot;  // from the eye
float stature, model;
vec3 foliage;

void read_tree() {
    int tree = order.x + order.y * (gl_VertexID >> 2);
    ivec2 texel = ivec2(2 * (tree & (ROW - 1)), tree / ROW);
    vec4 first = texelFetch(trees, texel, 0), second = texelFetch(trees, texel + ivec2(1, 0), 0);
    foot = first.xyz;
    stature = first.w;
    model = second.x;
    foliage = second.yzw;
}
