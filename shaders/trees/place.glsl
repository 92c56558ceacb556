// Places a tree's card, which faces the eye. Far trees sink into the canopy that the ground shows.

#include "lib/project.glsl"
#include "trees/depth.glsl"
#include "trees/tree.glsl"

uniform float farthest;

out vec2 in_atlas;

struct Card {
    mat3 axes;  // right, up and towards the eye
    float opacity;
    float next_view;  // its share
    float blur;
};

// Sets gl_Position.
Card place_card() {
    read_tree();
    float grown = 1.0 - smoothstep(0.6, 1.0, length(foot) / min(farthest, SEEN_FROM * stature));
    vec3 middle = foot + vec3(0.0, stature * (0.47 - 0.3 * (1.0 - grown)), 0.0), back = -normalize(middle);
    vec3 right = normalize(vec3(-back.z, 0.0, back.x) + 1e-6), up = cross(right, back);
    // A conifer leaves the sides of its cell empty.
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 0.5;
    corner.x *= model < float(BROADLEAF) ? 0.78 : 1.0;
    vec2 off = corner * vec2(0.95, 1.1) * stature;
    gl_Position = projected(middle + off.x * right + off.y * up, 0.1);
    float depth = dot(middle, ahead());
    gl_Position.z = (2.0 * tree_depth(depth - 0.3 * stature) - 1.0) * gl_Position.w;

    float view = min(asin(clamp(back.y, 0.0, 1.0)) / 1.570796, 0.999) * float(VIEWS - 1);
    in_atlas = (floor(vec2(view, model)) + corner + 0.5) / vec2(VIEWS, MODELS);
    float opacity = min(2.0 * grown, 1.0) * smoothstep(1.0, 3.0, depth);
    if (opacity <= 0.0) gl_Position = NOWHERE;
    return Card(mat3(right, up, back), opacity, smoothstep(0.3, 0.7, fract(view)),
                log2(256.0 * depth * pixel_angle / stature) + smoothstep(80.0, 250.0, depth));
}
