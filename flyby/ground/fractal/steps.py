"""A curve at each step of its growth: the engine is run again with the later steps left out."""

import math
from functools import partial
from typing import Any

import numpy as np

from flyby.base.constants import SAMPLES, SPACING
from flyby.ground.fractal.land import Land
from flyby.ground.fractal.recipe import Recipe, recipe_of
from flyby.ground.grid import Heights
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.route import Route, shares_at

_RELIEFS = ("crags", "ridges", "gullies", "dunes", "spires", "terraces", "beaches")


def _without(left_out: dict[str, Any], terrain: Terrain) -> Recipe:
    return recipe_of(terrain)._replace(**left_out)


def rounds_needed(land: Land, k: int) -> int:
    """To bring the longest span of curve `k` down to single samples."""
    positions = land.vertices(k)[:, 0]
    return math.ceil(math.log2(np.diff(positions, append=positions[0] + SAMPLES).max()))


def after_rounds(land: Land, ks: range, rounds: int | None) -> Heights:
    """(curves, 512): after so many rounds and with no relief, or else finished."""
    left_out = {} if rounds is None else {"rounds": rounds, **dict.fromkeys(_RELIEFS, 0.0)}
    return land.curves(ks, partial(_without, left_out), rounds is None)


def growth_steps(land: Land, route: Route, k: int) -> dict[str, Heights]:
    later, ks = dict.fromkeys(_RELIEFS, 0.0), range(k, k + 1)
    steps = {"outline": after_rounds(land, ks, 0)[0]}
    for rounds in range(1, rounds_needed(land, k) + 1):
        steps[f"round {rounds}"] = after_rounds(land, ks, rounds)[0]
    terrains = [terrain for terrain, share in shares_at(route, np.array([float(k)])) if share[0]]
    for relief in _RELIEFS:
        del later[relief]
        if any(getattr(terrain, relief) for terrain in terrains):
            steps[relief] = land.curves(ks, partial(_without, later), True)[0]
    if land.eroded and any(terrain.erosion for terrain in terrains):
        steps["erosion"] = land.patch(0, k * SPACING, SAMPLES, 1).ground[0]
    return steps
