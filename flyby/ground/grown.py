"""The source of ground that the fractal engine grows."""

from flyby.base.constants import SAMPLES, SPACING
from flyby.ground.description import Description
from flyby.ground.fractal.erosion.regime import regime_of
from flyby.ground.fractal.land import Land
from flyby.ground.fractal.noise import spline
from flyby.ground.fractal.recipe import recipe_of
from flyby.ground.source import Extent, Source
from flyby.ground.terrains.kind import VALLEY, Terrain

_AHEAD = 400.0  # from a start to the middle of what is seen from there
_KEPT_KNOTS = 256
_RELIEF = 750.0  # from the end of a river to the highest peak, for slopes of 1


def _top(terrain: Terrain, wraps: bool) -> float:
    t, recipe = terrain, recipe_of(terrain)
    own = max(t.heights) + 2.0 * max(t.spread) + t.ridges + t.dunes + t.spires
    rise = recipe.massifs + max(recipe.great_dunes, recipe.great_spires)
    if t.erosion and not wraps:
        regime = regime_of(terrain)
        peaks = _RELIEF * (regime.lowland + regime.upland) * (1.0 - 0.45 * regime.tables)
        rise = max(rise, regime.datum + peaks + max(recipe.great_dunes, recipe.great_spires) - own)
    return max(own + (0.0 if wraps else rise), 0.0)


def is_eroded(source: Source) -> bool:
    """Whether water has shaped any of it, so that its soil tells of flow and deposit."""
    return isinstance(source, Land) and source.eroded


class Grown(Land):
    """The land, and what a flight needs to know of its home lane."""

    extent: Extent | None = None

    def __init__(self, description: Description) -> None:
        super().__init__(description.route, description.seed, description.wraps)
        self.description = description
        self._knots: dict[float, list[float]] = {}  # of the valley, by curve
        terrains = {terrain for leg in description.route.legs for terrain in leg.terrains}
        self.bounds = 0.0, max(_top(terrain, description.wraps) for terrain in terrains)

    def valley(self, distance: float) -> float:
        k, t = divmod(distance / SPACING, 1.0)
        if not (knots := self._knots.get(k)):
            if len(self._knots) > _KEPT_KNOTS:
                self._knots = {}
            knots = [self.vertices(int(k) + i).item(VALLEY, 0) for i in (-1, 0, 1, 2)]
            self._knots[k] = knots
        a, b, c, d = knots
        return spline(a, b, c, d, t)

    def outside(self, x: float, distance: float) -> float:
        return 0.0 if self.description.wraps else max(-x, x - SAMPLES, 0.0)

    def datum(self, distance: float) -> float:
        return 0.0

    def focus(self, start: float) -> tuple[float, float]:
        return self.valley(start + _AHEAD), start + _AHEAD
