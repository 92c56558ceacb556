// Reads the trees. Writes the cards of those that are solid, a little behind where they stand.

#include "trees/place.glsl"

flat out int level;

void main() {
    hand_on();
    Card card = place_card(0.05);
    in_atlas.x += step(0.5, card.next_view) / float(VIEWS);
    level = int(clamp(card.blur + 0.5, 3.0, 5.0));
    if (card.opacity < 1.0) gl_Position = NOWHERE;
}
