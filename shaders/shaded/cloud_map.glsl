// Where clouds stand, seen from above, and the shadows that they cast.

uniform sampler2D cloud_map;

// Above 0 under a cloud, and the more the taller it is. `offset` is from the eye.
float heap_at(vec2 offset) { return textureLod(cloud_map, cloud_origin + offset / CLOUD_TILE, 0.0).r - cloud_shape.x; }

// What the clouds leave of the sunlight.
float past_clouds(vec3 offset) {
    float climb = cloud_layer.x + 0.2 * cloud_layer.y - offset.y;
    float heap = heap_at(offset.xz + light_from.xz * (max(climb, 0.0) / max(light_from.y, 0.09)));
    // A low sun slips in under scattered clouds.
    float scattered = cloud_shadow.x * smoothstep(0.05, 0.3, light_from.y) * 0.8;
    float shade = mix(cloud_shadow.y * (1.0 - scattered), 1.0, smoothstep(-0.05, 0.55, heap) * mix(scattered, cloud_shadow.x, cloud_shadow.y));
    return 1.0 - shade * clamp(1.0 + climb / (0.6 * cloud_layer.y), 0.0, 1.0);
}
