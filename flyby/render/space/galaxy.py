"""Drawing the galaxy map's planets and the lanes between them."""

import math
from itertools import combinations

import moderngl

from flyby.planet.view import WORLD_RADIUS, GalaxyView
from flyby.render.space.backdrop import Shapes, Uniforms

_LANE_INK = (0.1, 0.4, 1.0, 0.6)
_COURSE_INK = (0.55, 0.8, 1.0, 0.9)
_LONGEST_LANE = 0.9  # map units


class StarChart:
    """The map, without the stars behind it."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._lanes = Shapes(ctx, "segment", "line")
        self._world = Shapes(ctx, "square", "world")

    def draw(self, view: GalaxyView, uniforms: Uniforms, pen: float) -> None:
        places = [star.position for star in view.stars]
        self._lanes.load(
            [way for way in combinations(places, 2) if math.dist(*way) < _LONGEST_LANE]
        )
        self._lanes.draw(uniforms, ink=_LANE_INK, half_width=pen / 2)
        self._lanes.load([((0, 0), end) for i, end in enumerate(places) if i == view.selected])
        self._lanes.draw(uniforms, ink=_COURSE_INK, half_width=pen * 0.8)
        for index, star in enumerate(view.stars):
            self._world.draw(
                uniforms.of_planet(star.seed, star.traits.tints),
                place=star.position,
                radius=WORLD_RADIUS,
                reach=2 * WORLD_RADIUS,
                half_width=pen,
                selected=float(index == view.selected),
                home=float(star.position == (0, 0)),
                defended=float(star.traits.defended),
                destroyed=float(star.seed in view.destroyed),
            )

    def release(self) -> None:
        self._lanes.release()
        self._world.release()
