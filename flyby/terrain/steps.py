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


def growth_steps(land: Land, route: Route, k: int) -> dict[str, Heights]:
    def grown(**left_out: Any) -> Heights:
        rows = land.ground(0, k * SPACING, SAMPLES, 1, recipes=partial(_without, left_out))
        curve: Heights = rows[0]
        return curve

    positions = land.vertices(k)[:, 0]
    longest = np.diff(positions, append=positions[0] + SAMPLES).max()
    later = dict.fromkeys(_RELIEFS, 0.0)
    steps = {"outline": grown(rounds=0, **later)}
    for rounds in range(1, math.ceil(math.log2(longest)) + 1):
        steps[f"round {rounds}"] = grown(rounds=rounds, **later)
    terrains = [terrain for terrain, share in shares_at(route, np.array([float(k)])) if share[0]]
    for relief in _RELIEFS:
        del later[relief]
        if any(getattr(terrain, relief) for terrain in terrains):
            steps[relief] = grown(**later)
    return steps
