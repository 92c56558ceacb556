// Reads the parts near one tile of a bust's right half. Marches a ray through them for each pixel,
// and writes the normal's x and y, the depth, and the shares of belly, horn and glow as one number.

#include "alien/frame.glsl"

uniform vec4 parts[5 * MOST_PARTS];
uniform int count;

in vec2 uv;
out vec4 found;

// The distance to the clay (w), and what it is made of there.
vec4 clay(vec3 at) {
    at.x = sqrt(at.x * at.x + 2e-5);  // so that the halves meet without a crease
    vec4 nearest = vec4(0.0, 0.0, 0.0, 9.0);
    for (int i = 0; i < 5 * count; i += 5) {
        vec4 start = parts[i], end = parts[i + 1], bow = 4.0 * parts[i + 2];
        vec4 form = parts[i + 3], finish = parts[i + 4];
        vec3 from = (at - start.xyz) / form.xyz, rod = (end.xyz - start.xyz) / form.xyz;
        float span = dot(rod, rod) + 1e-9, along = clamp(dot(from, rod) / span, 0.0, 1.0);
        for (int pass = 0; pass < 2; pass++) {  // from the chord's nearest point to the curve's
            vec3 ahead = rod + bow.xyz * (1.0 - 2.0 * along);
            vec3 miss = from - along * (rod + bow.xyz * (1.0 - along));
            along = clamp(along + 0.8 * dot(miss, ahead) / (dot(ahead, ahead) + 1e-9), 0.0, 1.0);
        }
        float radius = mix(start.w, end.w, along) + bow.w * along * (1.0 - along);
        vec3 out_by = from - along * (rod + bow.xyz * (1.0 - along));
        float gap = length(out_by), lie = span < 1e-8 ? 14.0 * out_by.y : along * ceil(sqrt(span) * 19.0);
        if (finish.w < 0.0) {  // flutes run lengthwise, and down a ball
            vec3 ahead = rod + bow.xyz * (1.0 - 2.0 * along);
            float aside = span < 1e-8 ? out_by.x * inversesqrt(dot(out_by.xz, out_by.xz) + 1e-6)
                : dot(out_by.yx, normalize(ahead.xy + 1e-6) * vec2(1.0, -1.0)) / (gap + 1e-6);
            lie = aside * (1.6 + 12.0 * radius);
        }
        float rib = 2.0 * fract(lie) - 1.0;
        gap += min(abs(finish.w), 0.3 * radius) * rib * rib - radius;
        gap *= min(form.x, min(form.y, form.z));
        float way = sign(form.w), melt = abs(form.w);
        float share = clamp(0.5 + 0.5 * (way * nearest.w - gap) / melt, 0.0, 1.0);
        nearest.w = mix(nearest.w, way * gap, share) - form.w * share * (1.0 - share);
        bool colours = way > 0.0 || finish.xyz != vec3(0.0);  // a hollow keeps the colour it cuts
        nearest.xyz = mix(nearest.xyz, finish.xyz, colours ? share : 0.0);
    }
    return nearest;
}

void main() {
    vec3 at = vec3(place_of(vec2(0.5 + 0.5 * uv.x, uv.y)), 0.95);
    vec4 here;
    for (int i = 0; i < 40; i++) {
        here = clay(at);
        at.z -= here.w;
        if (abs(here.w) < 1e-3 || at.z < -0.8) break;
    }
    found = vec4(0.0, 0.0, NOTHING, 0.0);
    if (at.z < -0.8 || here.w > 0.02) return;
    vec3 slope = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(ivec3(i + 3 >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        slope += corner * clay(at + 0.003 * corner).w;
    }
    found = vec4(normalize(slope).xy, at.z, dot(round(here.xyz * 255.0), vec3(1.0, 256.0, 65536.0)));
}
