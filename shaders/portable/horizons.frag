// Reads each block's own horizon. Writes the horizon of that block and all nearer ones.

uniform sampler2D blocks;

out vec4 horizon;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    horizon = texelFetch(blocks, ivec2(texel.x, 0), 0);
    for (int index = 1; index <= texel.y; index++) {
        vec4 block = texelFetch(blocks, ivec2(texel.x, index), 0);
        if (block.x > horizon.x) horizon.xy = block.xy;
        if (block.z > horizon.z) horizon.zw = block.zw;
    }
}
