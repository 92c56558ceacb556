// Reads the trees and the maps. Writes each tree's card, and the light on it.

#include "lib/maps.glsl"
#include "shaded/air.glsl"
#include "trees/place.glsl"

flat out vec3 shaded, sunlit, hazy;  // its colour by the sky's light and the sun's, and the air's
flat out vec3 to_light;              // along the card's axes
flat out float opacity, next_view, blur;

void main() {
    hand_on();
    Card card = place_card(0.0);
    opacity = card.opacity;
    next_view = card.next_view;
    blur = card.blur;
    to_light = light_from * card.axes;

    Spot spot = spot_at(foot.xz, 0.0);
    float facing = dot(read_shape(shape_on(spot, 0.0)).normal, light_from);
    vec3 through = transmitted(foot, length(foot));
    shaded = foliage * through * skylight;
    sunlit = foliage * through * sunlight * min(lit_sun(lit_on(spot, 0.0)) / max(facing, 0.25), 1.0);
    hazy = clear_sky(-card.axes[2]) * (1.0 - through);
}
