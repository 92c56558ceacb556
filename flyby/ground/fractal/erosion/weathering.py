"""What wind and frost leave between the valleys: fields of dunes, and clusters of spires."""

import math

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import (
    blank,
    clamp,
    fractal,
    lattice,
    mix,
    ramp,
    sine_of,
    uniform,
    wrap,
)
from flyby.ground.fractal.recipe import Recipe
from flyby.ground.fractal.relief import add_dunes, terraced
from flyby.ground.grid import Floats, Grid, Ints

_MOST_SPIRES = 11  # in a cluster


@jit
def add_dune_fields(
    ground: Floats, grid: Grid, recipe: Recipe, key: int, edges: Floats, line: Floats
) -> Floats:
    """Sand gathers in fields, clear of the washes and pans that lie `edges` away.

    They line the home valley's `line`, and the strongest march across. Returns how much of each
    place they cover.
    """
    fields = fractal(grid, key, 0, SAMPLES / 520.0, 3, 0.45)
    swirl = fractal(grid, key, 10, SAMPLES / 900.0, 2, 0.25)
    sand = blank(grid)
    for size in range(3):
        crests, apart, cells, tall, turn = (
            (5, 110.0, 7.3, recipe.dunes, 9.0),
            (-9, 37.0, 15.3, recipe.dunes * 0.16, -12.0),
            (-1, 640.0, 1.8, recipe.great_dunes, 1.2),
        )[size]
        bend = fractal(grid, key, 20 + 2 * size, cells, 2, 0.3)
        swell = fractal(grid, key, 30 + size, 1.3 * cells, 1, 1.0)
        for i in range(len(grid.xs)):
            for j in range(len(grid.rows)):
                field, edge = fields[i, j], edges[i, j]
                lined = field + 1.1 * ramp(380.0, 80.0, abs(grid.xs[i] - line[j]))
                sand[i, j] = ramp(-1.3, -0.4, lined) * ramp(0.0, 26.0, edge + 17.0 * lined)
                great = ramp(-0.3, 1.5, field) * ramp(20.0, 240.0, edge)
                # At a field's rim only the strongest dunes are left, each on its own.
                strong = ramp(-1.8, 1.2, swell[i, j] - 2.6 * (1.0 - sand[i, j]))
                swell[i, j] = (great if size == 2 else sand[i, j]) * (
                    0.2 * sand[i, j] + 0.8 * strong
                )
                bend[i, j] += turn * swirl[i, j]
        add_dunes(ground, grid, crests, apart, bend, swell, tall)
    return sand


@part
def _first_from(places: Ints, least: float) -> int:
    low, high = 0, len(places)
    while low < high:
        middle = (low + high) >> 1
        if places[middle] < least:
            low = middle + 1
        else:
            high = middle
    return low


@part
def _add_spire(
    spires: Floats, grid: Grid, key: int, spire: tuple[float, ...], flutes: Floats
) -> None:
    """An oblique cone with an oval foot, drawn up into a needle, a tower or a fin."""
    x, z, slim, tall, lean_x, lean_z = spire
    radius = math.sqrt(slim * slim + 3.0 * grid.blur * grid.blur)  # blurring keeps its volume
    tall *= slim * slim / (radius * radius)
    west, east = _first_from(grid.xs, x - radius), _first_from(grid.xs, x + radius)
    first, end = _first_from(grid.distances, z - radius), _first_from(grid.distances, z + radius)
    angle, narrow = uniform(key, 10), 1.0 + 0.9 * uniform(key, 11) ** 2
    cosine, sine = sine_of(angle + 0.25), sine_of(angle)
    scale = 1.0 / (radius * math.sqrt(cosine * cosine + sine * sine))
    lean_u, lean_v = lean_x * cosine + lean_z * sine, lean_z * cosine - lean_x * sine
    upright = 1.0 - lean_u * lean_u - lean_v * lean_v
    blunt = ramp(0.45, 1.0, uniform(key, 12))
    foot, waist, neck = 0.5 - 0.22 * blunt, 0.36 + 0.14 * uniform(key, 13), 1.05 - 0.33 * blunt
    for i in range(west, east):
        for j in range(first, end):
            dx, dz = (grid.xs[i] - x) * scale, (grid.distances[j] - z) * scale
            u, v = dx * cosine + dz * sine, (dz * cosine - dx * sine) * narrow
            half = 1.0 - u * lean_u - v * lean_v
            root = math.sqrt(abs(half * half - upright * (1.0 - u * u - v * v)) + 0.002)
            t = clamp((half - root) / upright, 0.0, 1.0)
            t = clamp(t * (1.0 + 0.45 * (1.0 - t) * flutes[i, j]), 0.0, 1.0)
            spires[i, j] += tall * (foot * t * t + (1.05 - foot) * ramp(waist, neck, t))


@jit
def add_spire_clusters(
    ground: Floats, grid: Grid, recipe: Recipe, key: int, edges: Floats, line: Floats
) -> None:
    """They stand in rows and huddles, tallest within, and lean together.

    They keep off the water that lies `edges` away, and off the home valley's `line`.
    """
    spires = blank(grid)
    for size in range(2):
        width, chance, tallest = (
            (112.0, 0.8, 1.15 * recipe.spires),
            (760.0, 0.42, recipe.great_spires),
        )[size]
        flutes = fractal(grid, key, 10 * size, (57.3, 21.3)[size], 3, 0.5)
        length, count = lattice(width, grid.period)
        margin = 0.95 * width + 2.0 * grid.blur
        west, east = (grid.xs[0] - margin) / width, (grid.xs[-1] + margin) / width
        near, far = (grid.distances[0] - margin) / length, (grid.distances[-1] + margin) / length
        for across in range(
            math.floor(west), math.floor(east) + 1 if grid.blur < 0.3 * width else -(2**62)
        ):
            for along in range(math.floor(near), math.floor(far) + 1):
                own = mix(mix(mix(key, size), across), wrap(along, count))
                if uniform(own, 0) > chance * length / width:
                    continue
                x, z = (across + uniform(own, 1)) * width, (along + uniform(own, 2)) * length
                stature = 0.45 + 0.7 * uniform(own, 3)
                row_x, row_z = uniform(own, 4) - 0.5, uniform(own, 5) - 0.5
                lean_x, lean_z = uniform(own, 6) - 0.5, uniform(own, 7) - 0.5
                for n in range(3 + int((_MOST_SPIRES - 2) * uniform(own, 8))):
                    one, out = mix(own, 20 + n), math.sqrt(n / _MOST_SPIRES)
                    down = 2.0 * uniform(one, 0) - 1.0
                    dx = out * (0.7 * down * row_x + 0.3 * sine_of(0.382 * n + row_x))
                    dz = out * (0.7 * down * row_z + 0.3 * sine_of(0.382 * n + row_x + 0.25))
                    share = stature * (1.0 - 0.6 * out) * (0.55 + 0.45 * uniform(one, 1))
                    slim = width * (0.07 + 0.125 * share) * (0.8 + 0.4 * uniform(one, 2))
                    spire = (
                        x + width * dx, z + width * dz, slim, tallest * share,
                        0.5 * lean_x + 0.4 * dx, 0.5 * lean_z + 0.4 * dz,
                    )  # fmt: skip
                    _add_spire(spires, grid, one, spire, flutes)
    for i in range(len(grid.xs)):
        for j in range(len(grid.rows)):
            lane = ramp(14.0, 44.0 + 0.25 * spires[i, j], abs(grid.xs[i] - line[j]))
            height = lane * ramp(-1.0, 12.0, edges[i, j]) * spires[i, j]
            ground[i, j] += terraced(height, recipe.terraces, 3.0 * grid.blur)
