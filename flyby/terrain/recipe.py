"""A terrain's shape in the form that kernels take."""

from functools import lru_cache
from typing import NamedTuple

from flyby.terrain.kind import DISTRIBUTIONS, VALLEY, Terrain

_HIGHEST_RISE = 430.0  # of open land with a `skyline` of 1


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


@lru_cache(maxsize=64)
def recipe_of(terrain: Terrain) -> Recipe:
    t = terrain
    # Ridges and gullies have an H of about 0.9. For the ground to have a lower one, displacement
    # must outweigh them.
    outweighing = (0.5 * t.ridges + 3.0 * t.gullies) * max(0.8 - t.hurst, 0.0)
    # The far country is made of whatever stands out most in the near.
    slopes = max(t.heights) - min(t.heights) + t.ridges + 1.0
    rise = _HIGHEST_RISE * t.skyline / (slopes + 3.0 * t.dunes + 2.0 * t.spires)
    level = sum(t.heights) / (sum(t.spread) + 1.0)
    own = {
        "roughness": t.roughness + outweighing,
        "distribution": DISTRIBUTIONS.index(t.distribution),
        "rounds": 99,
        "asides": tuple(abs(position - t.positions[VALLEY]) for position in t.positions),
        "massifs": rise * slopes,
        "great_dunes": min(rise * 2.0 * t.dunes, 4.0 * t.dunes),
        "great_spires": min(rise * 2.0 * t.spires, 3.0 * t.spires),
        "sea": min(max(1.0 - level, 0.0), 1.0),
    }
    return Recipe(*(own[name] if name in own else getattr(t, name) for name in Recipe._fields))
