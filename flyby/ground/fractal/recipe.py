"""A terrain's shape in the form that kernels take."""

from functools import lru_cache
from typing import Any, NamedTuple

from flyby.ground.terrains.kind import DISTRIBUTIONS, VALLEY, Terrain

_HIGHEST_RISE = 500.0  # of open land with a `skyline` of 1
_HEADROOM = 640.0  # that a tall terrain's own relief and its rise must share
_FADED_IN = 0.2


class Recipe(NamedTuple):
    """Most fields are the Terrain's keys of the same name."""

    hurst: float
    roughness: float
    distribution: int
    rounds: int  # of displacement, at most
    asides: tuple[float, ...]  # each vertex's distance from the valley
    heights: tuple[float, ...]
    spread: tuple[float, ...]
    wander: float
    stretch: float
    meander: float
    bend: float
    rounding: float
    calm_below: float
    ridges: float
    crags: float
    gullies: float
    terraces: float
    dunes: float
    spires: float
    beaches: float
    # What `skyline` raises in open land, as heights:
    massifs: float
    great_dunes: float
    great_spires: float
    sea: float  # from 0 to 1: how much of a seascape it is
    wet: float  # from 0 to 1: how readily its valleys hold water


def carved_share(terrain: Terrain) -> float:
    """How much of open land's ground is the eroded. The lowest values of `erosion` fade it in."""
    return min(terrain.erosion / _FADED_IN, 1.0)


@lru_cache(maxsize=64)
def recipe_of(terrain: Terrain) -> Recipe:
    t = terrain
    # Ridges and gullies have an H of about 0.9. For the ground to have a lower one, displacement
    # must outweigh them.
    outweighing = (0.5 * t.ridges + 3.0 * t.gullies) * max(0.8 - t.hurst, 0.0)
    # The far country is made of whatever stands out most in the near.
    slopes = max(t.heights) - min(t.heights) + t.ridges + 1.0
    own_height = max(t.heights) + 2.0 * max(t.spread) + t.ridges + t.dunes + t.spires
    highest = min(_HIGHEST_RISE, _HEADROOM - own_height) * t.skyline
    rise = max(highest, 0.0) / (slopes + 3.0 * t.dunes + 2.0 * t.spires)
    level = sum(t.heights) / (sum(t.spread) + 1.0)
    own: dict[str, Any] = {
        "roughness": t.roughness + outweighing,
        "distribution": DISTRIBUTIONS.index(t.distribution),
        "rounds": 99,
        "asides": tuple(abs(position - t.positions[VALLEY]) for position in t.positions),
        "massifs": rise * slopes,
        "great_dunes": min(2.9 * rise, 6.0) * t.dunes,
        "great_spires": min(2.8 * rise, 4.0) * t.spires,
        "sea": min(max(1.0 - level, 0.0), 1.0),
        "wet": min(max(2.0 - t.heights[VALLEY] / (1.5 * t.spread[VALLEY] + 0.1), 0.0), 1.0),
    }
    return Recipe(*(own[name] if name in own else getattr(t, name) for name in Recipe._fields))
