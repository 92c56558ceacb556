// Reads the rocket's pose and `flame`. Blends the rocket, its exhaust and the light that they cast.

#include "orbit/lib/plane.glsl"
#include "orbit/lib/grain.glsl"

uniform float reach;
uniform float radius;  // in the plane's units; all other lengths are in radii
uniform vec2 nose;
uniform vec2 stance;
uniform float flame;
uniform float clock;

in vec2 offset;
out vec4 colour;

const vec3 PAINT = vec3(0.93, 0.25, 0.16), STEEL = vec3(0.62, 0.67, 0.76);

float from_line(vec2 point, vec2 start, vec2 end) {
    vec2 along = end - start;
    return distance(point, start + along * clamp(dot(point - start, along) / dot(along, along), 0.0, 1.0));
}

// Covers the picture where `outside` is negative, with a dark rim that sets it off from pale rock.
void cover(float outside, vec3 ink) {
    float pixels = outside * radius * scale;
    colour = mix(colour, vec4(0.02, 0.03, 0.08, 1.0), 0.7 * clamp(1.5 - pixels, 0.0, 1.0));
    colour = mix(colour, vec4(ink, 1.0), clamp(0.5 - pixels, 0.0, 1.0));
}

void main() {
    vec2 own = seen_from(nose, offset) / radius;
    vec2 mirrored = vec2(abs(own.x), own.y);
    float fade = max(1.0 - length(offset) / reach, 0.0);
    float flicker = grain(vec2(3.0 * own.x, 2.0 * own.y + 40.0 * mod(clock, 100.0)), 0);
    float burn = min(flame, 1.0);
    vec2 from_fire = own + vec2(0.0, 0.8 + 0.3 * flame);
    colour = vec4(vec3(0.1, 0.13, 0.17) * fade * fade, 0.0);
    colour.rgb += vec3(0.9, 0.45, 0.15) * burn * fade / (1.4 + dot(from_fire, from_fire));

    float down = (-0.72 - own.y) / (flame * (0.8 + 0.4 * flicker) + 1e-4);
    float width = (0.2 + 0.5 * down) * (1.0 - down);
    float fire = down > 0.0 && down < 1.0 ? max(1.0 - pow(abs(mirrored.x / width), 2.0), 0.0) : 0.0;
    fire *= fire * (1.0 - 0.7 * clamp(down, 0.0, 1.0));
    colour.rgb += fire * vec3(3.0, 1.4, 0.9 * fire);

    vec2 feet = seen_from(stance, offset) / radius;
    vec2 hip = seen_from(stance, seen_from(nose * vec2(-1.0, 1.0), vec2(sign(feet.x) * 0.3, -0.2)));
    vec2 ankle = vec2(sign(feet.x) * 0.7, -0.95), knee = vec2(sign(feet.x) * 0.62, -0.52);
    float leg = min(from_line(feet, hip, knee) - 0.025, from_line(feet, knee, ankle));
    leg = min(leg, from_line(feet, ankle - vec2(0.13, 0.0), ankle + vec2(0.13, 0.0)));
    cover(leg - 0.05, STEEL);
    cover(max(mirrored.x + 0.4 * own.y + 0.05, abs(own.y + 0.6) - 0.15), 0.6 * STEEL);

    // The hull is where two discs overlap, cut off at the tail.
    float hull = max(distance(mirrored, vec2(-0.95, -0.05)) - 1.42, -0.52 - own.y);
    float across = own.x / (sqrt(max(2.0 - (own.y + 0.05) * (own.y + 0.05), 0.92)) - 0.94);
    float lit = 0.88 + 0.22 * clamp(across, -1.0, 1.0) - 0.16 * min(across * across, 1.0);
    float painted = stroke(abs(own.y - 0.1) * radius * scale, 0.46 * radius * scale);
    cover(hull, mix(PAINT, vec3(1.0, 0.98, 0.94), painted) * lit);
    vec2 glass = own - vec2(0.0, 0.17);
    cover(length(glass) - 0.17, vec3(0.2, 0.65, 0.95) + 2.0 * dot(glass, vec2(0.6, 0.8)));
}
