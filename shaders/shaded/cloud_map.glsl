// Where clouds stand, seen from above, and the shadows that they cast.

uniform sampler2D cloud_map;

// In standard deviations. `place` is in tiles. On llvmpipe a filtered read costs as much as four, so
// each texel holds the four corners of its cell. In a loop, texelFetch would cost twice as much.
float heaps(vec2 place) {
    vec2 at = place * float(CLOUD_TEXELS) - 0.5, cell = floor(at), share = at - cell;
    vec4 corners = textureLod(cloud_map, (cell + 0.5) * (1.0 / float(CLOUD_TEXELS)), 0.0);
    vec2 sides = corners.xy + (corners.zw - corners.xy) * share.y;
    return (sides.x + (sides.y - sides.x) * share.x) * (2.0 * HEAP_RANGE) - HEAP_RANGE;
}

// Above 0 under a cloud, and the more the taller it is. `offset` is from the eye.
float heap_at(vec2 offset) { return heaps(cloud_origin + offset * (1.0 / CLOUD_TILE)) - cloud_shape.x; }

// What the clouds leave of the sunlight.
float past_clouds(vec3 offset) {
    float climb = cloud_layer.x + 0.2 * cloud_layer.y - offset.y;
    float heap = heap_at(offset.xz + light_from.xz * (max(climb, 0.0) / max(light_from.y, 0.09)));
    // A low sun slips in under scattered clouds.
    float scattered = cloud_shadow.x * smoothstep(0.05, 0.3, light_from.y) * 0.8;
    float shade = mix(cloud_shadow.y * (1.0 - scattered), 1.0, smoothstep(-0.05, 0.55, heap) * mix(scattered, cloud_shadow.x, cloud_shadow.y));
    return 1.0 - shade * clamp(1.0 + climb / (0.6 * cloud_layer.y), 0.0, 1.0);
}
