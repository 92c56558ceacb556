// Reads the atlas and the hits. Writes a tree, multiplied by its alpha, unless the ground hides it.

#include "lib/display.glsl"
#include "lib/hits.glsl"

uniform sampler2D atlas;

in vec2 in_atlas;
flat in vec3 shaded, sunlit, hazy, to_light;
flat in vec4 standing;
out vec4 colour;

void main() {
    vec4 texel = mix(textureLod(atlas, in_atlas, standing.w),
                     textureLod(atlas, in_atlas + vec2(1.0 / float(VIEWS), 0.0), standing.w),
                     smoothstep(0.3, 0.7, standing.z));
    float seen = clamp(hit_depth(hit_at(ivec2(gl_FragCoord.xy))) - standing.x + 0.5, 0.0, 1.0);
    vec3 looks = texel.rgb / max(texel.a, 0.01);
    vec2 tilt = 2.0 * looks.xy - 1.0;
    float facing = dot(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))), to_light);
    vec3 light = shaded * (0.25 + looks.z) + sunlit * (looks.z * max(0.25 + 0.95 * facing, 0.08));
    colour = vec4(tone_map(light + hazy), 1.0) * (min(1.2 * texel.a, 1.0) * seen * standing.y);
}
