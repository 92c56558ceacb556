// Reads the heights and the ground's colours. Writes the three maps for a few rows:
// each sample traces a ray towards the sun and looks round at how much sky it sees.

#include "maps.glsl"

uniform sampler2D heights;
uniform sampler2D paint;
uniform vec3 sun, sunlight, skylight;

#include "light.glsl"

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 surface;
layout(location = 2) out vec4 lit;

const int SUN_STEPS = 40;
const float PENUMBRA = 0.09;  // radians

float ground(vec2 place) { return textureLod(heights, map_uv(place), 0.0).r; }
float top(vec2 place) { return max(ground(place), 0.0); }

float sun_share(vec2 place, float height) {
    vec2 toward = normalize(sun.xz);
    float rise = sun.y / length(sun.xz);
    float share = 1.0;
    for (int index = 1; index <= SUN_STEPS; index++) {
        float t = float(index) / float(SUN_STEPS);
        float run = 0.8 + mix(0.2 * t, t * t, 0.75) / 0.8 * float(SHADOW_REACH - 2);
        float clear = rise - (top(place + toward * run) - height - 0.15) / run;
        float shadow = 1.0 - smoothstep(-1.0, 1.0, clear / (PENUMBRA + 0.5 / run));
        // A shadow fades at the end of its reach, beyond which there may be no ground yet.
        share = min(share, 1.0 - shadow * (1.0 - smoothstep(0.6, 1.0, run / float(SHADOW_REACH))));
    }
    return share;
}

float sky_share(vec2 place, float height) {
    float open = 0.0;
    for (int turn = 0; turn < 8; turn++) {
        float angle = (float(turn) + 0.5) * 0.785398;
        vec2 toward = vec2(cos(angle), sin(angle));
        float steepest = 0.0;
        for (float run = float(SKY_REACH); run > 1.0; run *= 0.4) {
            steepest = max(steepest, (top(place + toward * run) - height) / run);
        }
        open += 1.0 - steepest * inversesqrt(1.0 + steepest * steepest);
    }
    return mix(1.0 / SUN_RANGE, 1.0, open / 8.0);
}

void main() {
    vec2 place = floor(gl_FragCoord.xy);
    float bed = ground(place), height = max(bed, 0.0);
    // Sampled off the grid, which averages neighbouring rows and columns in.
    float a = top(place + vec2(-0.7, -0.7)), b = top(place + vec2(0.7, -0.7));
    float c = top(place + vec2(-0.7, 0.7)), d = top(place + vec2(0.7, 0.7));
    vec3 normal = normalize(vec3(a + c - b - d, 2.8, a + b - c - d));

    float sky = sky_share(place, height);
    light = vec4(pack_normal(normal), sqrt(sun_share(place, height) / sky / SUN_RANGE),
                 0.5 + 0.5 * bed / SHORE_RANGE);
    surface = texelFetch(paint, ivec2(place), 0);
    surface.rgb *= sqrt(sky);

    vec3 falling = daylight(normal, map_sun(light)) * (bed < 0.0 ? 0.8 : 1.0);
    float mirroring = min(-2.5 * bed, 1.0) * (0.45 + 0.55 * min(map_sun(light), 1.0));
    float level = LIT_SHORE + 0.28 * min(map_bumps(surface, vec3(0.0, 1.0, 0.0)), 1.15);
    float cliff = LIT_CLIFF_ASIDE + clamp(abs(normal.x) - 0.8 * abs(normal.z), -0.06, 0.24);
    float dry = mix(cliff, level, smoothstep(0.62, 0.78, normal.y));
    lit = vec4(tone_map(surface.rgb * surface.rgb * falling),
               bed < 0.0 ? LIT_SHORE * (1.0 - mirroring) : dry);
}
