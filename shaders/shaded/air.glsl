// The cloudless sky, and the air, dust, mist and cloud that lie between the eye and the ground.

uniform sampler2D sky;     // by the turn away from the sun, and by the root of a direction's height
uniform sampler2D clouds;  // small; see `cloud_between` in clouds.glsl

const float AIR_HEIGHT = 2200.0, DUST_HEIGHT = 210.0;  // at which each is a quarter as thick
const vec3 AIR_COLOUR = vec3(0.5, 1.0, 2.1), DUST_COLOUR = vec3(0.8, 1.0, 1.3);  // that each scatters

// Also the colour of the haze in that direction, so that far ground melts into the sky.
vec3 clear_sky(vec3 direction) {
    float facing = dot(direction.xz, sun_heading) * inversesqrt(max(dot(direction.xz, direction.xz), 1e-6));
    vec2 place = vec2(sqrt(max(0.5 - 0.5 * facing, 0.0)), 0.5 + 0.5 * direction.y * inversesqrt(abs(direction.y) + 1e-6));
    const vec2 TEXELS = vec2(SKY_COLUMNS, SKY_ROWS);
    return textureLod(sky, place * (1.0 - 1.0 / TEXELS) + 0.5 / TEXELS, 0.0).rgb;
}

// How much of each colour from the ground reaches the eye. `offset` is `range` long.
vec3 transmitted(vec3 offset, float range) {
    // Air and dust thin as 1 / (1 + y / height)^2, whose mean along a straight line is a product.
    vec2 ends = max(over_floor + vec2(0.0, offset.y), 0.0), heights = 1.0 / vec2(AIR_HEIGHT, DUST_HEIGHT);
    vec2 thin = (1.0 + ends.x * heights) * (1.0 + ends.y * heights);
    // Mist thins evenly up to its top, so that hills stand clear of it.
    vec2 under = 1.0 - ends / mist_height;
    float misty = max(under.x, 0.0) + max(under.y, 0.0);
    vec3 thick = haze * range * vec3(1.0, 1.0, misty * misty) / vec3(thin, 2.0 * (abs(under.x) + abs(under.y)) + 1e-3);
    // The eye sees through the first of the air, so near ground keeps its colours.
    vec3 depth = (thick.x * AIR_COLOUR + thick.y * DUST_COLOUR) * ((thick.x + thick.y) / (thick.x + thick.y + 0.2)) + thick.z;
    // Whatever the air, ground is gone before it ends.
    float left = clamp((1.0 - length(offset.xz) / reach) * (2.4 - 1.4 * veil), 0.0, 1.0);
    left *= min(2.0 - 2.0 * veil, 1.0);
    return left * left * (3.0 - 2.0 * left) / (1.0 + depth * (1.0 + 0.7 * depth));
}

// Cloud as light, multiplied by how much it hides. `air` is the haze's colour.
vec4 cloud_light(vec4 cloud, vec3 air) {
    float away = cloud.w / max(cloud.z, 1e-3) * (1e3 * cloud_haze), through = 1.0 / (1.0 + away * (0.5 + 2.0 * away));
    return vec4(mix(air * cloud.z, cloud_sun * cloud.x + cloud_sky * cloud.y, through), cloud.z);
}

// The cloud at a place in the picture that lies nearer than `range`. It was found for the farthest
// ground round there, so a nearer ridge leaves it out, and keeps a clean edge.
vec4 cloud_before(vec4 cloud, float range) {
    return cloud * clamp(range * cloud.z / max(150.0 * cloud.w, 1e-4) - 0.85 / 0.15, 0.0, 1.0);
}
