// Reads nothing. Writes the atlas of trees: a triangle for each leaf of each model from each angle.
// A model is 1 high. There are two each of conifers, broadleaved trees, bushes and boulders.

#include "lib/hash.glsl"

out vec2 off;
flat out vec3 looks;  // the normal's right and up, and how much light gets in

const float TAU = 6.283185;

void main() {
    int corner = gl_VertexID % 3, leaf = gl_VertexID / 3 % LEAVES, cell = gl_VertexID / 3 / LEAVES;
    int view = cell % VIEWS, model = cell / VIEWS;
    vec3 chance = random3(ivec2(leaf, model), 1), jitter = random3(ivec2(leaf, model), 2) - 0.5;
    vec3 place, normal;
    float leaf_size = 0.021, inward;
    if (model >= BOULDER) {  // flakes all over a stone with a few flat faces
        float up = 1.0 - 1.75 * (float(leaf) + 0.5) / float(LEAVES), turn = 2.39996 * float(leaf), radius = 0.46;
        vec3 way = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - up * up), up).xzy;
        normal = way;
        for (int face = 0; face < 22; face++) {
            vec3 cut = random3(ivec2(face, model), 3), facing = normalize(random3(ivec2(face, model), 4) - 0.5);
            float reached = (0.27 + 0.13 * cut.x) / max(dot(way, facing), 1e-3);
            normal = reached < radius ? facing : normal;
            radius = min(reached, radius);
        }
        place = vec3(0.0, 0.36, 0.0) + way * radius * vec3(1.0, 0.85, 1.0);
        inward = clamp(0.25 + 1.5 * place.y, 0.3, 0.85);
        jitter *= 0.25;
        leaf_size = 0.028;
    } else if (model >= BUSH) {  // sprays of small leaves, right down to the ground
        vec3 clump = random3(ivec2(leaf % 23, model), 3);
        float rise = (float(leaf % 23) + 0.5) / 23.0, turn = 2.4 * float(leaf % 23);
        vec3 heart = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - rise * rise), rise).xzy;
        place = vec3(0.0, 0.08, 0.0) + heart * vec3(0.36, 0.5, 0.36) * (0.6 + 0.4 * clump.x) * sqrt(chance.x) + 0.17 * jitter;
        normal = heart + jitter;
        inward = clamp(0.2 + 0.4 * chance.x + 0.9 * place.y, 0.2, 1.0);
        leaf_size = 0.017;
    } else if (leaf < 40) {  // the trunk
        place = vec3(0.0, float(leaf) / 100.0, 0.0);
        normal = vec3(0.0, 0.0, 1.0);
        inward = 0.22;
    } else if (model < BROADLEAF) {  // drooping boughs, in a spiral that narrows to the tip
        int bough = leaf % 75;
        float up = 1.0 - sqrt((float(bough) + 0.5) / 75.0), turn = 2.4 * float(bough);
        float out_along = sqrt(chance.x), span = (0.27 + 0.04 * float(model)) * (1.0 - up);
        span *= 0.7 + 0.45 * random3(ivec2(bough, model), 3).x;
        vec2 way = vec2(cos(turn + 0.5 * jitter.x), sin(turn + 0.5 * jitter.x));
        place = vec3(way * span * out_along, 0.2 + 0.8 * up - 0.4 * span * out_along + 0.02 * jitter.y).xzy;
        normal = vec3(way, 0.8).xzy;
        inward = mix(0.3, 1.0, out_along * out_along) * (0.7 + 0.3 * up);
        leaf_size *= 1.05 - 0.5 * up;
    } else {  // clumps of leaves on a dome
        vec3 clump = random3(ivec2(leaf % 17, model), 3);
        float rise = (float(leaf % 17) + 0.5) / 12.0 - 0.42, turn = 2.4 * float(leaf % 17);
        vec3 heart = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - rise * rise), rise).xzy;
        float up = 1.7 * chance.y - 0.7;
        vec3 way = vec3(vec2(cos(TAU * chance.x), sin(TAU * chance.x)) * sqrt(1.0 - up * up), up).xzy;
        place = vec3(0.0, 0.47, 0.0) + heart * vec3(0.25, 0.3, 0.25) * (0.55 + 0.65 * clump.x)
            + way * (0.075 + 0.05 * clump.y) * (1.0 + 0.7 * jitter.z);
        normal = heart + 0.9 * way;
        inward = clamp(0.5 + 0.25 * dot(heart, way) + 0.5 * (place.y - 0.35) + 0.1 * up, 0.2, 1.0);
    }

    float angle = 0.25 * TAU * float(view) / float(VIEWS - 1);
    mat3 seen_from = mat3(1.0, 0.0, 0.0, 0.0, cos(angle), sin(angle), 0.0, -sin(angle), cos(angle));
    place = seen_from * (place - vec3(0.0, 0.5, 0.0));
    looks = vec3((seen_from * normalize(normalize(normal) + 0.9 * jitter)).xy, inward * (0.85 + 0.3 * chance.z));
    off = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.74 : 1.74, -1.0);
    vec2 in_cell = 0.5 + (place.xy + off * leaf_size) / vec2(0.95, 1.1);
    gl_Position = vec4((vec2(view, model) + in_cell) / vec2(VIEWS, MODELS) * 2.0 - 1.0, -place.z, 1.0);
}
