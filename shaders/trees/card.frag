// Reads the atlas. Writes a tree's linear light, multiplied by its alpha.

uniform sampler2D atlas;

in vec2 in_atlas;
flat in vec3 shaded, sunlit, hazy, to_light;
flat in float opacity, next_view, blur;
out vec4 colour;

void main() {
    vec4 texel = mix(textureLod(atlas, in_atlas, blur),
                     textureLod(atlas, in_atlas + vec2(1.0 / float(VIEWS), 0.0), blur), next_view);
    vec3 looks = texel.rgb / max(texel.a, 0.01);
    vec2 tilt = 2.0 * looks.xy - 1.0;
    float facing = dot(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))), to_light);
    vec3 light = shaded * (0.08 + looks.z * (0.55 + 0.75 * looks.z + 0.45 * tilt.y)) + sunlit * (looks.z * max(0.25 + 0.95 * facing, 0.08));
    colour = vec4(light + hazy, 1.0) * (min(1.2 * texel.a, 1.0) * opacity);
}
