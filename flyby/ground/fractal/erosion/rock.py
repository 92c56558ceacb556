"""The rock between the valleys: what turns plain troughs into slopes with crags and cliffs."""

import math

import numpy as np
from numpy import uint64

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit, part
from flyby.ground.fractal.country import grow_lanes
from flyby.ground.fractal.erosion import reaches as r
from flyby.ground.fractal.erosion.regime import Regime
from flyby.ground.fractal.noise import blank, bounded, clamp, fractal, mix, ramp
from flyby.ground.fractal.recipe import Recipe
from flyby.ground.fractal.relief import add_ridges, beached, gullies, terraced
from flyby.ground.grid import Floats, Grid, Heights

STRAY = 20.0  # the furthest that noise moves a valley


@jit
def wind(sheet: Heights, grid: Grid, key: int, line: Floats) -> float:
    """Moves each place a little, so that nothing is straight. Returns the furthest move."""
    most = 0.0
    for axis in range(2):
        bends = fractal(grid, key, 10 * axis, SAMPLES / 52.0, 3, 0.42)
        for i in range(len(grid.xs)):
            for j in range(len(grid.rows)):
                # The home valley keeps close to the line that the autopilot flies.
                free = 0.45 + 0.55 * ramp(30.0, 200.0, abs(grid.xs[i] - line[j]))
                bends[i, j] = STRAY * free * bounded(0.42 * bends[i, j])
            for j in range(len(grid.rows)):
                sheet[i, uint64(axis * r.MOST_ROWS + j)] = bends[i, j]
                most = abs(bends[i, j]) if abs(bends[i, j]) > most else most
    return most


@part
def weathered(height: float, regime: Regime, blur: float) -> float:
    """Hard layers leave cliffs and benches, and waves a beach. What was lower stays lower."""
    layers = (height - 3.0) * (1.0 / regime.layer)
    whole = np.floor(layers)
    t = layers - whole
    cliff = ramp(0.0, clamp(math.sqrt(0.073 + 4e-5 * blur * blur), 0.0, 1.0), t)
    cliff *= 1.0 - 0.55 * (1.0 - cliff)  # a slope of rubble lies under it
    benched = 3.0 + regime.bench * (whole + 0.2 * t + 0.8 * cliff)
    height += regime.tables * (benched - height if whole >= 0.0 else 0.0)
    height = beached(terraced(height, regime.ledges, blur), regime.beaches)
    return height + 0.4 * bounded(12.0 * height)  # no plain lies just awash


@part
def _raise_islets(
    ground: Floats, crags: Floats, grid: Grid, regime: Regime, key: int, line: Floats
) -> None:
    """Stacks and skerries, too small to have valleys. They swarm along the home strait."""
    knolls, swarms = (
        fractal(grid, key, 0, SAMPLES / 62.0, 3, 0.36),
        fractal(grid, key, 10, SAMPLES / 500.0, 1, 1.0),
    )
    for i in range(len(grid.xs)):
        for j in range(len(grid.rows)):
            aside = abs(grid.xs[i] - line[j])
            swarm = (
                0.75 * bounded(swarms[i, j])
                + ramp(520.0, 120.0, aside)
                - 1.6 * ramp(75.0, 10.0, aside)
            )
            knoll = clamp(knolls[i, j] + swarm + 0.45, 0.0, 9.0)
            share = knoll * knoll / (knoll * knoll + 5.0) * ramp(8.0, 40.0, aside)
            # None stands against a coast, where it would dam a valley.
            islet = 1.15 * share * (regime.islets + regime.depth) - 1.1 * regime.depth
            over = islet - ground[i, j] - 5.0 * clamp(ground[i, j] + 9.0, 0.0, 1e9)
            ground[i, j] += 0.5 * (over + math.sqrt(over * over + 9.0)) * ramp(-20.0, 0.0, over)
            crags[i, j] += 0.8 * regime.crags * ramp(0.0, 30.0, over)


@jit
def roughen(
    sheet: Heights, grid: Grid, recipe: Recipe, regime: Regime, key: int, felt: float, line: Floats
) -> Floats:
    """The troughs with displacement, crags and gullies, and weathered.

    All are as high as the slope they stand on is steep, and fade towards a reach: none can dam it.
    """
    ground, lively, rough = blank(grid), blank(grid), blank(grid)
    slope_x, slope_z, crags, carried = blank(grid), blank(grid), blank(grid), blank(grid)
    grow_lanes(rough, grid, recipe, mix(key, 30))
    for i in range(len(grid.xs)):
        for j in range(len(grid.rows)):
            at = uint64(j)
            steep, aside = (
                np.float64(sheet[i, r.STEEP + at]),
                sheet[i, r.ASIDE + at] / (0.22 * felt),
            )
            lively[i, j] = (
                clamp(steep, 0.0, 1.2) * ramp(-0.2, 1.0, aside) * clamp(4.0 * aside, 0.0, 1.0)
            )
            slope_x[i, j], slope_z[i, j] = sheet[i, r.SLOPE_X + at], sheet[i, r.SLOPE_Z + at]
            crags[i, j] = regime.crags * lively[i, j] * ramp(0.2, 0.9, steep)
            ground[i, j] = (
                sheet[i, r.HEIGHT + at] + 0.6 * recipe.roughness * lively[i, j] * rough[i, j]
            )
    if regime.islets:
        _raise_islets(ground, crags, grid, regime, mix(key, 5), line)
    for octave in range(3 if regime.crags else 0):
        noise = fractal(grid, mix(key, 2), octave, 23.3 * (1 << octave), 1, 1.0)
        add_ridges(ground, grid, noise, octave, crags, carried)
    if regime.grooves:
        cuts = gullies(grid, mix(key, 4), 30, slope_x, slope_z)
        for i in range(len(grid.xs)):
            for j in range(len(grid.rows)):
                ground[i, j] += regime.grooves * lively[i, j] * cuts[i, j]
    for i in range(len(grid.xs)):
        for j in range(len(grid.rows)):
            ground[i, j] = weathered(ground[i, j], regime, grid.blur)
    return ground
