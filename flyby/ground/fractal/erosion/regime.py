"""How water works on a terrain: what its keys come to, in the form that kernels take."""

from functools import lru_cache
from typing import NamedTuple

from flyby.ground.fractal.recipe import recipe_of
from flyby.ground.terrains.kind import VALLEY, Terrain

# The bytes of soil. STREAM is the share of a sample under water too narrow for its step, and FLOW
# the logarithm of the area that drains through it.
WETNESS, DEPOSIT, STREAM, FLOW = range(4)
FLOW_STEPS = 10.0  # to each doubling of that area


class Regime(NamedTuple):
    """Heights are those before hard layers have turned slopes into benches and cliffs."""

    datum: float  # the height at which rivers end
    lowland: float  # the slope of a valley's head
    upland: float  # what the highest uplands add to that
    walls: float  # and what the home valley adds
    concave: float  # from 0 to 1: how soon a stream levels out as it grows
    floor: float  # the width of a great river's flood plain, on either side
    shore: float  # how low a region must lie to be sea
    depth: float  # of the sea
    rivers: float  # 1 if channels hold water
    lakes: float  # the chance that a stretch of river is dammed
    col: float  # the highest that the home valley climbs between two catchments
    rounding: float  # of crests
    finest: int  # level of valleys. Gentle land has no need of the smallest
    cut: float  # how deep the small valleys are
    steepen: float  # how much steeper their sides are for it
    tables: float  # from 0 to 1: how much of the land is benches and cliffs
    bench: float  # the height from one to the next
    layer: float  # and what that is before the layers have weathered
    ledges: float  # how strongly thinner layers show
    beaches: float
    crags: float  # the height of crags on a steep slope
    grooves: float  # the depth of gullies there
    islets: float  # how high they stand out of a seascape
    berth: float  # how far from a channel it is felt


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@lru_cache(maxsize=64)
def regime_of(terrain: Terrain) -> Regime:
    t, r = terrain, recipe_of(terrain)
    relief = max(t.heights) - t.heights[VALLEY] + t.ridges + 0.5 * max(t.spread)
    floor = 0.5 * (r.asides[VALLEY - 1] + r.asides[VALLEY + 1])
    tables = _within(2.0 * t.terraces - 0.6, 0.0, 1.0) * _within(relief / 60.0 - 0.3, 0.0, 1.0)
    dry = t.dunes > 0.5 * relief
    lowland = _within(0.05 + relief / 310.0 + 0.3 * tables, 0.0, 0.6)
    upland = _within(r.massifs / 900.0, 0.0, 0.88 - lowland)
    cut = (0.4 + 0.6 * t.erosion) * (1.0 - 0.3 * tables)
    gentle = _within((0.42 - lowland - upland) / 0.12, 0.0, 1.0)
    return Regime(
        datum=max(t.heights[VALLEY], 0.5)
        if dry or not r.wet
        else -1.0 - 3.0 * lowland * (1.0 - tables) - 11.0 * r.sea,
        lowland=lowland,
        upland=upland,
        walls=0.0 if t.dunes or t.spires else 0.18 - 0.1 * gentle,
        concave=0.09 + 0.3 * tables,
        floor=_within(0.42 * floor, 8.0, 9.0 if t.dunes or t.spires else 19.0 - 6.0 * gentle),
        shore=99.0 if dry or not r.wet else 2.1 + 0.6 * tables - 2.2 * r.sea,
        depth=8.0 + max(-min(t.heights), 0.0) + max(t.spread) * (1.0 - 0.9 * r.sea),
        rivers=float(not dry),
        lakes=0.045 * (1.0 - 0.7 * tables),
        col=_within(0.5 * relief * (1.0 - 0.72 * tables) * (1.0 - r.sea), 0.0, 0.4 * t.ceiling),
        rounding=0.3 + 0.2 * t.rounding,
        finest=2 if lowland + upland > 0.33 else 1,
        cut=cut * (0.93 + 0.8 * gentle),
        steepen=cut * (0.38 + 1.2 * gentle),
        tables=tables,
        bench=_within(max(t.heights) - t.heights[VALLEY], 30.0, 120.0),
        layer=150.0,
        ledges=0.75 * t.terraces,
        beaches=t.beaches,
        crags=0.12 * t.ridges + 0.3 * t.crags,
        grooves=0.6 * t.gullies,
        islets=r.sea * 0.9 * relief,
        berth=240.0 if t.dunes else 60.0,
    )
