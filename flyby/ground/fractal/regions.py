"""Open land at its broadest, which shape and colour share: uplands, basins and borders."""

import math

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import blank, bounded, clamp, fractal, ramp, smoothstep
from flyby.ground.grid import HOME_MARGIN, Floats, Grid
from flyby.ground.terrains.route import BLEND

FRINGE = 110.0  # beyond the home lane, over which its ground gives way to the country's
WIDEST_FRINGE = 2.0 * FRINGE + HOME_MARGIN
LATEST_BORDER = 1100.0  # how much further on a border between terrains may lie, far from home


@part
def lie_of(grid: Grid, key: int) -> Floats:
    """The lie of the land, a bell-shaped number: high in uplands and low in basins."""
    return fractal(grid, key, 10, SAMPLES / 1250.0, 3, 0.45)


@part
def regions(grid: Grid, key: int) -> tuple[Floats, Floats]:
    """How far each place lies beyond the home lane, raggedly; and the lie, which is 0 at home."""
    beyond = fractal(grid, key, 0, SAMPLES / 210.0, 2, 0.5)
    lie = lie_of(grid, key)
    for i in range(len(grid.xs)):
        outside = clamp(abs(grid.xs[i] - SAMPLES / 2) - SAMPLES / 2 - HOME_MARGIN, 0.0, 1e4)
        for j in range(len(grid.rows)):
            beyond[i, j] = outside * (1.0 + 0.5 * bounded(beyond[i, j]))
            t = clamp(beyond[i, j] * (1.0 / 480.0), 0.0, 1.0)
            lie[i, j] *= t * (2.0 - t) * ramp(0.0, FRINGE, beyond[i, j])
    return beyond, lie


@part
def upland(lie: float, beyond: float) -> float:
    """The share of the terrain's highest rise that a region has."""
    return ramp(-0.8, 1.8, lie) * ramp(-40.0, 520.0, beyond) * ramp(0.0, FRINGE, beyond)


@jit
def border_shares(grid: Grid, key: int, start: float, end: float) -> Floats:
    """The share of a terrain that blends in at curve `start` and out at curve `end`.

    Away from home a border wanders, but only ever onward: a change of terrain must leave the
    ground before its curve as it was.
    """
    shares = blank(grid) if grid.wraps else fractal(grid, key, 20, SAMPLES / 620.0, 3, 0.42)
    for i in range(len(grid.xs)):
        outside = abs(grid.xs[i] - SAMPLES / 2) - SAMPLES / 2 - HOME_MARGIN
        latest = 0.0 if grid.wraps else LATEST_BORDER * ramp(0.0, 1900.0, outside)
        for j in range(len(grid.rows)):
            late = latest * (0.5 + 0.5 * bounded(0.9 * shares[i, j]))
            curve = (grid.rows[j] - late) / SPACING
            laps = math.floor((grid.distances[j] - grid.rows[j]) / SPACING + 0.5)
            taken = smoothstep(0.0, float(BLEND), curve - (start - laps) - 1.0)
            shares[i, j] = taken - smoothstep(0.0, float(BLEND), curve - (end - laps) - 1.0)
    return shares
