"""The outline of open land: what the home lane's joined-up vertices are to the home lane.

The terrain's cross-section is laid along a network of valleys instead of along one. Each lane's own
7 vertices vary its heights, and uplands and basins stretch it.
"""

import math

import numpy as np

from flyby.base.constants import SAMPLES, VERTICES
from flyby.base.jit import jit, part
from flyby.ground.fractal.midpoint import SMOOTHEST, displace_span, eased
from flyby.ground.fractal.noise import blank, bounded, clamp, fractal, kept, mix, ramp
from flyby.ground.fractal.recipe import Recipe
from flyby.ground.fractal.regions import FRINGE, regions, upland
from flyby.ground.fractal.relief import gullies
from flyby.ground.fractal.valleys import FARTHEST, survey
from flyby.ground.fractal.vertices import LANE_SPAN, LANE_STRAY, drift
from flyby.ground.grid import Floats, Grid
from flyby.ground.terrains.kind import VALLEY

# The layers of a country.
OUTLINE = 0
ROUGH = 1  # midpoint displacement, for a roughness of 1
AWAY = 2  # the country's share of the ground, against the home lane's
ROOM = 3  # for spires and dunes
GREAT = 4  # room for great ones
SWIRL = 5  # turns the crests of dunes
FOOT = 6  # how much higher than at home the calm of the valleys reaches
LAYERS = 7

_BENCH = 62.0  # from one tableland to the next, where the terrain has terraces
_RIVER_BANK = 30.0  # how far from a river's middle the ground begins to fall
_RIVER_DEPTH = 3.5
_LAKE_DEPTH = 8.0


@part
def grow_lanes(rough: Floats, grid: Grid, recipe: Recipe, key: int) -> Floats:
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
        if touched and grid.blur < SMOOTHEST:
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
        climb, widen = (
            (high[b] - high[a], high[d] - high[c]),
            (wide[b] - wide[a], wide[d] - wide[c]),
        )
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


@part
def _benched(rise: float, strength: float, blur: float) -> float:
    """Gathers a rise into level tablelands with cliffs between them."""
    level = np.floor(rise * (1.0 / _BENCH))
    edge = clamp(math.sqrt(0.09 + 0.0002 * blur * blur), 0.0, 0.5)
    t = ramp(0.5 - edge, 0.5 + edge, rise * (1.0 / _BENCH) - level)
    t *= 1.0 - (1.0 - t) * (0.2 / edge)  # a slope of rubble under the cliff
    return float(rise + strength * (_BENCH * (level + t) - rise))


@jit
def lay_country(grid: Grid, recipe: Recipe, key: int) -> Floats:
    """(LAYERS, x, row)."""
    r, width, length = recipe, len(grid.xs), len(grid.rows)
    country = np.zeros((LAYERS, width, length))
    beyond, lie = regions(grid, key)
    rises = grow_lanes(country[ROUGH], grid, r, mix(key, 30))

    bends = SAMPLES / (0.36 * r.bend + 0.37)
    bend_x, bend_z = fractal(grid, key, 40, bends, 2, 0.4), fractal(grid, key, 50, bends, 2, 0.4)
    swing = clamp(0.7 * r.meander + 6.0, 0.0, 0.09 * r.bend)
    floor = 0.5 * (r.asides[VALLEY - 1] + r.asides[VALLEY + 1])
    shoulder = 0.5 * (r.asides[VALLEY - 2] + r.asides[VALLEY + 2])
    size = 0.9 + r.massifs / 600.0  # higher mountains stand further apart
    farthest, climb = size * FARTHEST, clamp(0.8 * shoulder * size, 0.0, 220.0)
    aside, up_x, up_z = survey(grid, mix(key, 31), size, swing, bend_x, bend_z, climb)

    local = fractal(grid, key, 60, SAMPLES / 380.0, 2, 0.55)
    sides = fractal(grid, key, 80, SAMPLES / 130.0, 1, 1.0)
    push = fractal(grid, key, 70, SAMPLES / 57.0, 5 if r.crags else 0, 0.52)
    across = blank(grid)  # the place on the cross-section
    for i in range(width):
        for j in range(length):
            # A seascape's regions break up into islands.
            region = lie[i, j] + (0.25 + 0.55 * r.sea) * local[i, j] * ramp(
                0.0, 250.0, beyond[i, j]
            )
            home = 1.0 - ramp(0.0, FRINGE, beyond[i, j])
            plain = aside[i, j] * (1.0 + 0.5 * r.wander * bounded(sides[i, j])) + shoulder * home
            plain += 1.5 * r.crags * push[i, j] * clamp(plain / floor, 0.3, 1.0)
            # Basins widen the valleys' floors, until only mesas and hills are left between them.
            widened = plain - ramp(0.0, 1.2, -region) * (190.0 + 70.0 * sides[i, j])
            butte = floor + clamp(
                110.0 * (-0.9 - sides[i, j]) + r.crags * push[i, j], 0.0, shoulder
            )
            across[i, j] = clamp(clamp(widened, butte, 2.0 * farthest), 0.0, plain)
            push[i, j] = 0.55 * r.crags * push[i, j] + 5.0 * sides[i, j]
            aside[i, j], lie[i, j] = plain, region
        for j in range(length):
            region, plain = lie[i, j], aside[i, j]
            room = ramp(-1.0, 0.1, 0.7 * region - 0.7 * local[i, j] + 0.2 * sides[i, j])
            country[ROOM, i, j] = room * ramp(12.0, 40.0, plain)
            country[AWAY, i, j] = ramp(0.0, FRINGE, beyond[i, j])
            country[GREAT, i, j] = upland(region + 0.6, beyond[i, j])
            country[SWIRL, i, j] = 9.0 * region + 1.2 * sides[i, j] * country[AWAY, i, j]
            sides[i, j] = ramp(-0.6, 0.6, local[i, j])
    heights, spreads = _section(r, across, sides, grid.blur)

    # Uplands rise from the valleys' floors, and great gullies carve them into spurs.
    lift, swell = blank(grid), blank(grid)
    tables = ramp(0.3, 0.8, r.terraces)
    for i in range(width):
        for j in range(length):
            # Tablelands need no foothills, so they may stand closer to the home lane.
            rise = r.massifs * upland(lie[i, j] - 1.1 * r.sea, (1.0 + 1.3 * tables) * beyond[i, j])
            t = clamp((aside[i, j] - 0.5 * floor) * (1.0 / farthest), 0.0, 1.0)
            table = ramp(0.03, 0.7, t)
            # Far from any valley, a fold in the noise draws the crest.
            peak = t * (0.95 - 0.5 * t * abs(bounded(local[i, j])))
            clear = 1.0 - ramp(0.0, 0.8, -lie[i, j])
            lift[i, j] = rise * clear * (tables * table + (1.0 - tables) * peak)
            swell[i, j] = 0.22 * (1.0 - tables) * rise * rise / (r.massifs + 1.0)
            country[FOOT, i, j] = 0.55 * (1.0 - tables) * rise
            up_x[i, j] *= rise * (3.2 / farthest)
            up_z[i, j] *= rise * (3.2 / farthest)
    bank = math.sqrt(_RIVER_BANK**2 + 0.5 * grid.blur**2)
    cuts = gullies(grid, mix(key, 32), 2, up_x, up_z)
    for i in range(width):
        for j in range(length):
            spur = 0.4 - math.sqrt(cuts[i, j] * cuts[i, j] + 0.002)  # folded into a sharp crest
            carved = lift[i, j] + (46.0 - 34.0 * tables) * spur * ramp(0.0, 110.0, lift[i, j])
            carved += tables * push[i, j] * ramp(0.0, 25.0, lift[i, j])
            lift[i, j] = _benched(carved, tables, grid.blur) + swell[i, j]
        for j in range(length):
            low = 0.6 * r.sea - lie[i, j]
            basin = ramp(0.2, 1.3, low)
            lake = r.wet * ramp(0.85, 1.5, low - 0.45 * tables)
            calm = 1.0 - 0.6 * basin - 0.5 * tables * ramp(40.0, 60.0, heights[i, j])
            height = heights[i, j] + spreads[i, j] * (calm * rises[i, j] - 1.1 * basin - 2.0 * lake)
            height -= _LAKE_DEPTH * lake
            height += lift[i, j] - 0.5 * ramp(0.0, 110.0, swell[i, j]) * height
            # Rivers run where the valley lies low enough.
            river = r.wet * (_RIVER_BANK / bank) * (1.0 - ramp(0.1 * bank, bank, aside[i, j]))
            river *= 1.0 - ramp(6.0, 30.0, swell[i, j])
            country[OUTLINE, i, j] = height - river * clamp(height + _RIVER_DEPTH, 0.0, 30.0)
            country[ROUGH, i, j] *= (1.0 - 0.8 * river) * (1.0 - 0.4 * basin)
    return country
