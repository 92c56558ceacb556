"""The home lane's bare curves, which a first launch flies while the real ground is compiled.

They are the engine's first two steps, vertices and midpoint displacement, with no relief on them.
"""

from dataclasses import replace

import numpy as np

from flyby.base.constants import SAMPLES, SPACING, VERTICES
from flyby.base.jit import jit
from flyby.base.seeds import seed_key
from flyby.ground.fractal.midpoint import SMOOTHEST, displace_span, outline
from flyby.ground.fractal.noise import blank, mix, smoothstep
from flyby.ground.fractal.recipe import Recipe, recipe_of
from flyby.ground.fractal.vertices import track_vertices
from flyby.ground.grid import Floats, Grid, Ints
from flyby.ground.grown import Grown
from flyby.ground.source import Patch, at_sea_level
from flyby.ground.terrains.route import shares_at
from flyby.ground.world import World, world_over


@jit
def _grow_curves(grid: Grid, recipe: Recipe, key: int, curves: Ints, placed: Floats) -> Floats:
    tracks, ground = track_vertices(grid, curves, placed), blank(grid)
    for lap in range(grid.xs[0] // SAMPLES - 1, grid.xs[-1] // SAMPLES + 2):
        for v in range(VERTICES if grid.blur < SMOOTHEST else 0):
            own = mix(mix(key, 3), v)
            displace_span(ground, grid, recipe, own, lap * SAMPLES, tracks[0, v], tracks[0, v + 1])
    for i in range(len(grid.xs)):
        for j in range(len(grid.rows)):
            height = outline(tracks, grid.xs[i], j, recipe.rounding)
            calm = 0.82 - 0.82 * smoothstep(0.0, recipe.calm_below, height)
            ground[i, j] *= recipe.roughness * (1.0 - calm if recipe.calm_below else 1.0)
            ground[i, j] += height
    return ground


class Sketch(Grown):
    """It wraps, and is rough all the way as its first terrain is. It is never painted."""

    def patch(
        self, x: int, distance: int, width: int, length: int, step: int = 1, *, smooth: bool = False
    ) -> Patch:
        about = self.description
        xs, distances = x + step * np.arange(width), distance + step * np.arange(length)
        rows = (distances % about.period if about.period else distances).astype(float)
        grid = Grid(xs, distances, rows, about.period, True, float(step * (smooth and step > 1)))
        curves = np.unique(distances[:, None] // SPACING + np.arange(-1, 3))
        placed = np.array([self.vertices(k) for k in curves.tolist()])
        recipe = recipe_of(shares_at(about.route, np.zeros(1))[0][0])
        ground = _grow_curves(grid, recipe, seed_key(about.seed, "ground"), curves, placed)
        return at_sea_level(ground.T.astype(np.float32, "C"))


def sketch_of(world: World) -> World:
    return world_over(Sketch(replace(world.description, wraps=True)))
