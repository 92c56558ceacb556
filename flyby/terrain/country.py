"""The outline of open land: what the home lane's joined-up vertices are to the home lane.

The terrain's cross-section is laid along a network of valleys instead of along one. Each lane's own
7 vertices vary its heights, and uplands and basins stretch it.
"""

import math

import numpy as np

from flyby.base.constants import SAMPLES, VERTICES
from flyby.base.jit import jit, part
from flyby.terrain.grid import Floats, Grid
from flyby.terrain.kind import VALLEY
from flyby.terrain.midpoint import displace_span, eased
from flyby.terrain.noise import blank, bounded, clamp, fractal, kept, mix, sine_of, smoothstep
from flyby.terrain.recipe import Recipe
from flyby.terrain.regions import FRINGE, regions, upland
from flyby.terrain.relief import gullies
from flyby.terrain.valleys import FARTHEST, survey
from flyby.terrain.vertices import LANE_SPAN, LANE_STRAY, drift

# The layers of a country.
OUTLINE = 0
ROUGH = 1  # midpoint displacement, for a roughness of 1
AWAY = 2  # the country's share of the ground, against the home lane's
ROOM = 3  # for spires and dunes
GREAT = 4  # room for great ones
LAYERS = 5

_BENCH = 62.0  # from one tableland to the next, where the terrain has terraces


@part
def _grow_lanes(rough: Floats, grid: Grid, recipe: Recipe, key: int) -> Floats:
    """Each lane's vertices: writes their displacement, and returns their changes of height."""
    rises = blank(grid)
    share = kept(0.9 * LANE_SPAN, grid.blur)
    if not share:
        return rises
    first = math.floor((grid.xs[0] - LANE_STRAY) / LANE_SPAN) - 1
    last = math.floor((grid.xs[-1] + LANE_STRAY) / LANE_SPAN) + 2
    ends = np.zeros((2, len(grid.rows)))
    left = right = ends
    for vertex in range(first, last + 1):
        left, right = right, drift(mix(key, vertex), grid.rows, recipe.stretch, grid.period)
        if vertex == first:
            continue
        origin, place = (vertex - 1) // VERTICES * SAMPLES, (vertex - 1) % VERTICES
        for j in range(len(grid.rows)):
            ends[0, j] = place * LANE_SPAN + LANE_STRAY * left[0, j]
            ends[1, j] = (place + 1) * LANE_SPAN + LANE_STRAY * right[0, j]
        touched = False
        for i in range(len(grid.xs)):
            x = grid.xs[i] - origin
            if abs(x - (place + 0.5) * LANE_SPAN) <= 0.5 * LANE_SPAN + LANE_STRAY:
                touched = True
                for j in range(len(grid.rows)):
                    t = (x - ends[0, j]) / (ends[1, j] - ends[0, j])
                    rise = left[1, j] + eased(t, 1.0) * (right[1, j] - left[1, j])
                    rises[i, j] = share * rise if t >= 0.0 else rises[i, j]
        if touched:
            displace_span(rough, grid, recipe, mix(~key, vertex), origin, ends[0], ends[1])
    return rises


@part
def _section(recipe: Recipe, aside: Floats, sides: Floats, blur: float) -> tuple[Floats, Floats]:
    """The cross-section's height and spread. `sides` runs from its left half, 0, to its right."""
    heights, spreads = np.zeros(aside.shape), np.zeros(aside.shape)
    for n in range(VALLEY):
        a, b, c, d = VALLEY - n, VALLEY - n - 1, VALLEY + n, VALLEY + n + 1
        at, high, wide = recipe.asides, recipe.heights, recipe.spread
        middle = (0.5 * (at[a] + at[b]), 0.5 * (at[c] + at[d]))
        steep = (
            1.0 / math.sqrt((at[b] - at[a]) ** 2 + 1.5 * blur * blur),
            1.0 / math.sqrt((at[d] - at[c]) ** 2 + 1.5 * blur * blur),
        )
        climb, widen = (high[b] - high[a], high[d] - high[c]), (wide[b] - wide[a], wide[d] - wide[c])
        floor, varied = (0.0, 0.0) if n else (high[VALLEY], wide[VALLEY])
        for i in range(aside.shape[0]):
            for j in range(aside.shape[1]):
                side = sides[i, j]
                t = aside[i, j] - middle[0] - side * (middle[1] - middle[0])
                t = clamp(0.5 + t * (steep[0] + side * (steep[1] - steep[0])), 0.0, 1.0)
                t = eased(t, recipe.rounding)
                heights[i, j] += floor + t * (climb[0] + side * (climb[1] - climb[0]))
                spreads[i, j] += varied + t * (widen[0] + side * (widen[1] - widen[0]))
    return heights, spreads


@jit
def lay_country(grid: Grid, recipe: Recipe, key: int) -> Floats:
    """(LAYERS, x, row)."""
    r, width, length = recipe, len(grid.xs), len(grid.rows)
    country = np.zeros((LAYERS, width, length))
    beyond, lie = regions(grid, key)
    rises = _grow_lanes(country[ROUGH], grid, r, mix(key, 30))

    bends = SAMPLES / (0.45 * r.bend + 0.37)
    xs, zs = fractal(grid, key, 40, bends, 2, 0.4), fractal(grid, key, 50, bends, 2, 0.4)
    swing = clamp(0.7 * r.meander + 6.0, 0.0, 0.1 * r.bend)
    for i in range(width):
        for j in range(length):
            xs[i, j] = grid.xs[i] + swing * xs[i, j]
            zs[i, j] = grid.distances[j] + swing * zs[i, j]
    floor = 0.5 * (r.asides[VALLEY - 1] + r.asides[VALLEY + 1])
    shoulder = 0.5 * (r.asides[VALLEY - 2] + r.asides[VALLEY + 2])
    aside, up_x, up_z = survey(grid, mix(key, 31), xs, zs, clamp(0.9 * shoulder, 0.0, 150.0))

    # Basins widen the valleys' floors, until only mesas and hills are left between them.
    sides = fractal(grid, key, 60, SAMPLES / 210.0, 2, 0.6)
    push = fractal(grid, key, 70, SAMPLES / 57.0, 5 if r.crags else 1, 0.52)
    for i in range(width):
        for j in range(length):
            home = 1.0 - smoothstep(0.0, 1.5 * FRINGE, beyond[i, j])
            basin = smoothstep(0.1, 1.5, -lie[i, j])
            plain = aside[i, j] * (1.0 + 0.6 * r.wander * bounded(sides[i, j])) + shoulder * home
            plain += 1.5 * r.crags * push[i, j] * clamp(plain / floor, 0.3, 1.0)
            widened = plain - basin * (125.0 + 35.0 * sides[i, j])
            aside[i, j] = clamp(widened, clamp(plain, 0.0, floor), FARTHEST * 2.0)
            country[AWAY, i, j] = smoothstep(0.0, FRINGE, beyond[i, j])
            country[ROOM, i, j] = smoothstep(-1.1, 0.2, 0.6 * lie[i, j] - 0.7 * sides[i, j] + home)
            country[ROOM, i, j] *= smoothstep(12.0, 40.0, plain)
            country[GREAT, i, j] = upland(lie[i, j] + 0.4, beyond[i, j])
            sides[i, j] = smoothstep(-0.6, 0.6, sides[i, j])
    heights, spreads = _section(r, aside, sides, grid.blur)

    # Uplands rise from the valleys' floors, and great gullies carve them into spurs.
    lift = blank(grid)
    for i in range(width):
        for j in range(length):
            rise = r.massifs * upland(lie[i, j] - 0.3 * r.sea, beyond[i, j])
            t = clamp((aside[i, j] - 0.6 * floor) * (1.0 / FARTHEST), 0.0, 1.0)
            lift[i, j] = rise * eased(t * (1.6 - 0.6 * t), 0.6 * r.rounding)
            slope = rise * (1.6 / FARTHEST)
            up_x[i, j] *= slope
            up_z[i, j] *= slope
    cuts = gullies(grid, mix(key, 32), 3, up_x, up_z)
    for i in range(width):
        for j in range(length):
            rise = lift[i, j] + 22.0 * cuts[i, j] * smoothstep(0.0, 70.0, lift[i, j])
            turns = rise * (1.0 / _BENCH)
            rise -= r.terraces * _BENCH * 0.125 * sine_of(turns)
            sunk = 2.6 * smoothstep(0.3, 1.7, 1.1 * r.sea - lie[i, j])
            country[OUTLINE, i, j] = heights[i, j] + spreads[i, j] * (rises[i, j] - sunk) + rise
    return country
