// The Atari ST's colours.

const vec3 BLACK = vec3(0.0);
const vec3 LINE = vec3(0x00, 0x49, 0xFF) / 255.0;
const vec3 WATER_LINE = vec3(0x00, 0x92, 0xFF) / 255.0;
const vec3 DEFENDED_LINE = vec3(0xFF, 0x6D, 0x00) / 255.0;
const vec3 SHADES[7] = vec3[](
    BLACK, vec3(0x24, 0x24, 0x6D) / 255.0, vec3(0x24, 0x49, 0x92) / 255.0,
    vec3(0x24, 0x49, 0xD8) / 255.0, vec3(0x6D, 0x6D, 0xDB) / 255.0,
    vec3(0x6D, 0x92, 0xB6) / 255.0, vec3(0x6D, 0xB6, 0xDB) / 255.0);

// A shade from 0 to 6, by an ordered dither of the two nearest.
vec3 dithered(float shade, vec2 pixel) {
    ivec2 bit = ivec2(pixel) & 1;
    return SHADES[clamp(int(shade - 0.2 + float(2 * (bit.x ^ bit.y) + bit.y) / 4.0), 0, 6)];
}
