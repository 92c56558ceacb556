// Reads the trees and the maps. Writes each tree's card, and the light on it.

#include "lib/maps.glsl"
#include "shaded/air.glsl"
#include "shaded/cloud_map.glsl"
#include "shaded/shaded_air.glsl"
#include "trees/place.glsl"

flat out vec3 shaded, sunlit, hazy;  // its colour by the sky's light and the sun's, and the air's
flat out vec3 to_light;              // along the card's axes
flat out float opacity, next_view, blur;

void main() {
    hand_on();
    Card card = place_card();
    opacity = card.opacity;
    next_view = card.next_view;
    blur = card.blur;
    to_light = light_from * card.axes;

    Spot spot = spot_at(foot.xz, 0.0);
    float facing = dot(read_shape(shape_on(spot, 0.0)).normal, light_from);
    float range = length(foot);
    vec3 middle = foot + vec3(0.0, 0.5 * stature, 0.0), air = clear_sky(-card.axes[2]);
    vec4 at = projected(middle, 0.0);
    vec2 in_picture = 0.5 + 0.5 * at.xy / max(at.w, 0.01);
    vec4 cloud = cloud_light(cloud_before(textureLod(clouds, in_picture, 0.0), range), air);
    vec3 through = transmitted(middle, range), hazed = air * (1.0 - through) * (1.0 - cloud.a) + cloud.rgb;
    hazy = through_shafts(hazed, air, -card.axes[2], range, in_picture);
    through = through_shafts(hazed + through * (1.0 - cloud.a), air, -card.axes[2], range, in_picture) - hazy;
    shaded = foliage * through * skylight * (1.0 - 0.25 * rain);
    sunlit = foliage * through * sunlight * (min(lit_sun(lit_on(spot, 0.0)) / max(facing, 0.25), 1.0) * past_clouds(foot));
}
