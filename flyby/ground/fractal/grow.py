"""Runs the steps that make a terrain's ground, in their order."""

import math

from flyby.base.constants import SAMPLES, VERTICES
from flyby.base.jit import jit, part
from flyby.ground.fractal.country import AWAY, FOOT, GREAT, OUTLINE, ROOM, ROUGH, SWIRL
from flyby.ground.fractal.midpoint import SMOOTHEST, displace_span, outline
from flyby.ground.fractal.noise import blank, clamp, fractal, mix, smoothstep
from flyby.ground.fractal.recipe import Recipe
from flyby.ground.fractal.regions import WIDEST_FRINGE
from flyby.ground.fractal.relief import (
    SLOPE_REACH,
    add_dunes,
    add_ridges,
    add_spires,
    beached,
    gullies,
    terraced,
)
from flyby.ground.fractal.vertices import track_vertices
from flyby.ground.grid import Floats, Grid, Ints
from flyby.ground.terrains.kind import VALLEY


@part
def _grow_home(
    grid: Grid, recipe: Recipe, key: int, tracks: Floats, push: Floats
) -> tuple[Floats, Floats, Floats]:
    """The home lane's outline, its displacement and its room for spires, wrapping."""
    ground, rough, room = blank(grid), blank(grid), blank(grid)
    taps = int(clamp(0.4 * grid.blur, 2.0, 5.0))
    lane = -(2**62)
    for i in range(len(grid.xs)):
        if not grid.wraps and abs(grid.xs[i] - SAMPLES / 2) > SAMPLES / 2 + WIDEST_FRINGE:
            continue
        x = grid.xs[i] % SAMPLES
        for j in range(len(grid.rows)):
            # Crags push the ground sideways, which leaves level ground alone and folds walls.
            bell = push[i, j]
            position = x + recipe.crags * bell / math.sqrt(1.0 + 0.2 * bell * bell)
            whole = math.floor(position)
            for tap in range(taps if grid.blur or recipe.crags else 1):
                if grid.blur:
                    at = math.floor(position + 0.5 + 1.5 * grid.blur * ((tap + 0.5) / taps - 0.5))
                    weight = 1.0 / (tap + 1)
                else:
                    at, weight = whole + tap, position - whole if tap else 1.0
                ground[i, j] += weight * (outline(tracks, at, j, recipe.rounding) - ground[i, j])
            if recipe.spires:
                aside = abs((x - tracks[0, VALLEY, j] + SAMPLES / 2) % SAMPLES - SAMPLES / 2)
                room[i, j] = smoothstep(12.0, 40.0, aside)

        # The meander can carry a lane's spans well into the next.
        here = grid.xs[i] // SAMPLES
        for lap in range(here - 1 if here - 1 > lane else lane, here + 2):
            for v in range(VERTICES if grid.blur < SMOOTHEST else 0):
                lefts, rights, origin = tracks[0, v], tracks[0, v + 1], lap * SAMPLES
                for j in range(len(grid.rows)):
                    if lefts[j] <= grid.xs[-1] - origin and rights[j] > grid.xs[0] - origin:
                        displace_span(rough, grid, recipe, mix(key, v), origin, lefts, rights)
                        break
        lane = here + 2
    return ground, rough, room


@jit
def grow_ground(
    grid: Grid, recipe: Recipe, key: int, curves: Ints, placed: Floats, country: Floats, reach: int
) -> Floats:
    """The ground on a grid. Within `reach` of the grid's edge it lacks its slopes.

    `placed` has the home lane's vertices on `curves`, and is empty far from home. `country` is
    from `lay_country`, and is empty where there is only the home lane.
    """
    r, width, length = recipe, len(grid.xs), len(grid.rows)
    if len(curves):
        tracks = track_vertices(grid, curves, placed)
        push = fractal(grid, mix(key, 1), 0, 18.0, 4 if r.crags else 0, 0.45)
        ground, rough, room = _grow_home(grid, r, mix(key, 3), tracks, push)
    else:
        ground, rough, room = blank(grid), blank(grid), blank(grid)
    if len(country):
        for i in range(width):
            for j in range(length):
                away = country[AWAY, i, j]
                ground[i, j] = (1.0 - away) * ground[i, j] + away * country[OUTLINE, i, j]
                rough[i, j] = (1.0 - away) * rough[i, j] + away * country[ROUGH, i, j]
                room[i, j] = (1.0 - away) * room[i, j] + away * country[ROOM, i, j]

    # Valley floors take little roughness, and higher ground all of it.
    lively, heights = blank(grid), blank(grid)
    foot = country[FOOT] if len(country) else blank(grid)
    for i in range(width):
        for j in range(length):
            calmed = 0.18 + 0.82 * smoothstep(0.0, r.calm_below + foot[i, j], ground[i, j])
            lively[i, j] = calmed if r.calm_below else 1.0
            heights[i, j] = r.ridges * lively[i, j]
    carried = blank(grid)
    for octave in range(3 if r.ridges else 0):
        noise = fractal(grid, mix(key, 2), octave, float(7 << octave), 1, 1.0)
        add_ridges(ground, grid, noise, octave, heights, carried)

    slope_x, slope_z, climb = blank(grid), blank(grid), blank(grid)
    run = 2.0 * (grid.blur if grid.blur else SLOPE_REACH)
    for i in range(reach, width - reach):
        for j in range(reach, length - reach):
            across = (ground[i + reach, j] - ground[i - reach, j]) / run
            along = (ground[i, j + reach] - ground[i, j - reach]) / run
            slope_x[i, j], slope_z[i, j] = across, along
            climb[i, j] = grid.blur * math.sqrt(across * across + along * along)
    cuts = gullies(grid, mix(key, 4), 20, slope_x, slope_z) if r.gullies else slope_x
    for i in range(width):
        for j in range(length):
            ground[i, j] += lively[i, j] * (rough[i, j] * r.roughness + r.gullies * cuts[i, j])

    for size in range((3 if len(country) else 2) if r.dunes else 0):
        crests, apart, cells, tall = (
            (5, 110.0, 7.0, r.dunes),
            (-9, 37.0, 15.0, r.dunes * 0.16),
            (-1, 640.0, 1.8, r.great_dunes),
        )[size]
        own = mix(mix(key, 5), size)
        bend = fractal(grid, mix(own, 0), 0, cells, 2, 0.3)
        swell = fractal(grid, own, 1, cells + 2.0 if size < 2 else cells, 1, 1.0)
        for i in range(width):
            for j in range(length):
                swell[i, j] = 0.3 + 0.7 * smoothstep(-1.6, 1.2, swell[i, j])
        for i in range(width if len(country) else 0):
            for j in range(length):
                calm = country[AWAY, i, j] * (1.0 - country[ROOM, i, j])
                swell[i, j] *= country[GREAT, i, j] if size == 2 else 1.0 - 0.9 * calm
                bend[i, j] += (1.0, -1.6, 0.06)[size] * country[SWIRL, i, j]
        add_dunes(ground, grid, crests, apart, bend, swell, tall)

    if r.spires:
        flutes = fractal(grid, mix(mix(key, 6), -1), 0, 64.0, 3, 0.5)
        for size in range(3 if len(country) else 2):
            if size == 2:
                flutes = fractal(grid, mix(key, 6), 10, 24.0, 4, 0.5)
                for i in range(width):
                    for j in range(length):
                        room[i, j] = country[GREAT, i, j] * country[GREAT, i, j]
            count, chance, tall = (
                (9, 0.8, r.spires),
                (19, 0.3, r.spires * 0.36),
                (2, 0.6, r.great_spires),
            )[size]
            add_spires(ground, grid, mix(mix(key, 6), size), count, chance, tall, flutes, room)

    if r.terraces or r.beaches:
        for i in range(width):
            for j in range(length):
                ground[i, j] = beached(terraced(ground[i, j], r.terraces, climb[i, j]), r.beaches)
    return ground
