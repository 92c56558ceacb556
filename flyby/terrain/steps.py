"""A curve at each step of its growth: the engine is run again with the later steps left out."""

import math
from functools import partial
from typing import Any

import numpy as np

from flyby.base.constants import SAMPLES, SPACING
from flyby.terrain.grid import Heights
from flyby.terrain.kind import Terrain
from flyby.terrain.land import Land
from flyby.terrain.recipe import Recipe, recipe_of
from flyby.terrain.route import Route, shares_at

_RELIEFS = ("crags", "ridges", "gullies", "dunes", "spires", "terraces", "beaches")


def _without(left_out: dict[str, Any], terrain: Terrain) -> Recipe:
    return recipe_of(terrain)._replace(**left_out)


def _grown(land: Land, k: int, **left_out: Any) -> Heights:
    rows = land.ground(0, k * SPACING, SAMPLES, 1, recipes=partial(_without, left_out))
    curve: Heights = rows[0]
    return curve


def rounds_needed(land: Land, k: int) -> int:
    """To bring the longest span of curve `k` down to single samples."""
    positions = land.vertices(k)[:, 0]
    return math.ceil(math.log2(np.diff(positions, append=positions[0] + SAMPLES).max()))


def after_rounds(land: Land, k: int, rounds: int) -> Heights:
    """Curve `k` with no relief."""
    return _grown(land, k, rounds=rounds, **dict.fromkeys(_RELIEFS, 0.0))


def growth_steps(land: Land, route: Route, k: int) -> dict[str, Heights]:
    later = dict.fromkeys(_RELIEFS, 0.0)
    steps = {"outline": after_rounds(land, k, 0)}
    for rounds in range(1, rounds_needed(land, k) + 1):
        steps[f"round {rounds}"] = after_rounds(land, k, rounds)
    terrains = [terrain for terrain, share in shares_at(route, np.array([float(k)])) if share[0]]
    for relief in _RELIEFS:
        del later[relief]
        if any(getattr(terrain, relief) for terrain in terrains):
            steps[relief] = _grown(land, k, **later)
    return steps
