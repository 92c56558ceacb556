"""Step three: features that need two dimensions. Most kernels reshape some ground in place."""

import math

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import part
from flyby.ground.fractal.noise import (
    blank,
    clamp,
    column,
    kept,
    lattice,
    mix,
    sine_of,
    smoothstep,
    uniform,
    wrap,
)
from flyby.ground.grid import Floats, Grid

_GAIN = 0.535  # from one octave of ridges or gullies to the next
SLOPE_REACH = 2  # samples either side from which the exact ground takes its slope

# What stands in for features too fine for a grid, so that the ground keeps its mean height.
_MEAN_CREST = 0.675
_MEAN_DUNE = 0.355
_MEAN_SPIRE = 0.0306


@part
def add_ridges(
    ground: Floats, grid: Grid, noise: Floats, octave: int, heights: Floats, carried: Floats
) -> None:
    """Folds an octave of noise at zero into crests; finer crests grow mostly on coarser ones."""
    scale = 0.42 * _GAIN**octave if octave else 0.6
    lost = 1.0 - kept(0.6 * SAMPLES / (7 << octave), grid.blur)
    for i in range(len(grid.xs)):
        for j in range(len(grid.rows)):
            crest = 1.0 / (1.0 + 0.7 * math.sqrt(noise[i, j] * noise[i, j] + 0.002))
            crest += lost * (_MEAN_CREST - crest)
            share = carried[i, j] if octave else 1.0
            ground[i, j] += heights[i, j] * scale * share * 3.0 * (crest - 0.66)
            carried[i, j] = 0.3 + 0.7 * crest


@part
def gullies(grid: Grid, key: int, cells: int, slope_x: Floats, slope_z: Floats) -> Floats:
    """Grooves of depth about 1 that run downhill, each octave down the sides of the one before."""
    cuts = blank(grid)
    work = np.zeros((6, len(grid.rows)))  # the phases at a cell's four corners, then `v` and `far`
    for octave in range(3):
        width = SAMPLES / cells
        depth = _GAIN**octave * kept(0.36 * width, grid.blur)
        if not depth:
            break
        length, count = lattice(width, grid.period)
        own, ready = mix(key, octave), -(2**62)
        for i in range(len(grid.xs)):
            x = grid.xs[i] % SAMPLES
            u = x / width - x * cells // SAMPLES
            right = u * u * (3.0 - 2.0 * u)
            cell = grid.xs[i] * cells // SAMPLES
            if cell != ready:
                ready = cell
                west, east = column(cell, cells, grid.wraps), column(cell + 1, cells, grid.wraps)
                last = -(2**62)
                a = b = c = d = 0.0
                for j in range(len(grid.rows)):
                    cell_z = math.floor(grid.rows[j] / length)
                    if cell_z != last:
                        last = cell_z
                        near, beyond = mix(own, wrap(last, count)), mix(own, wrap(last + 1, count))
                        a, b = uniform(near, west), uniform(near, east)
                        c, d = uniform(beyond, west), uniform(beyond, east)
                    work[0, j], work[1, j], work[2, j], work[3, j] = a, b, c, d
                    work[4, j] = grid.rows[j] / length - cell_z
            for j in range(len(grid.rows)):
                v = work[4, j]
                far = v * v * (3.0 - 2.0 * v)
                across, along = slope_x[i, j], slope_z[i, j]
                soft = 1.0 / math.sqrt(across * across + along * along + 0.12)
                level_x, level_z = along * soft, -across * soft  # along the contour
                sine = cosine = 0.0
                for corner in range(4):
                    k, n = corner & 1, corner >> 1
                    weight = (far if n else 1.0 - far) * (right if k else 1.0 - right)
                    turns = (u - k) * level_x + (v - n) * level_z + 0.6 * work[corner, j]
                    sine += weight * sine_of(turns)
                    cosine += weight * sine_of(turns + 0.25)
                steep = level_x * level_x + level_z * level_z
                cuts[i, j] += depth * steep * sine
                slope_x[i, j] = across + 0.55 * steep * cosine * level_x
                slope_z[i, j] = along + 0.55 * steep * cosine * level_z
        cells *= 2
    return cuts


@part
def terraced(height: float, strength: float, climb: float) -> float:
    """Steepens and eases slopes by turns with height, as hard and soft layers weather.

    `climb` is the rise from one sample of a blurred grid to the next: thinner layers are dropped.
    """
    thick, thin = clamp(1.3 - climb / 13.0, 0.0, 1.0), clamp(1.3 - climb / 5.0, 0.0, 1.0)
    steps = 3.0 * thick * sine_of(height / 31.0 + 0.25) + 0.62 * thin * sine_of(height / 12.7)
    return height + strength * steps * smoothstep(4.0, 24.0, height)


@part
def add_dunes(
    ground: Floats,
    grid: Grid,
    crests: int,
    length: float,
    bend: Floats,
    swell: Floats,
    height: float,
) -> None:
    """Wandering crests, each a long windward rise and a short slip face.

    There are `crests` to the width of a lane, and one to each `length` along it.
    """
    across = crests / SAMPLES
    lost = 1.0 - kept(0.36 / math.sqrt(across * across + 1.0 / (length * length)), grid.blur)
    length, _ = lattice(length, grid.period)
    for i in range(len(grid.xs)):
        start = grid.xs[i] % SAMPLES * across
        for j in range(len(grid.rows)):
            turns = start + grid.rows[j] / length + 0.22 * bend[i, j]
            t = turns - np.floor(turns)
            slip, rise = t / 0.33, (1.0 - t) / 0.67
            t = 0.5 * (slip + rise - math.sqrt((slip - rise) * (slip - rise) + 0.006))
            t = clamp(t, 0.0, 1.0)  # a soft minimum of the two faces
            profile = t * t * (1.7 - 0.7 * t)
            profile += lost * (_MEAN_DUNE - profile)
            ground[i, j] += height * swell[i, j] * profile


@part
def add_spires(
    ground: Floats,
    grid: Grid,
    key: int,
    cells: int,
    chance: float,
    height: float,
    flutes: Floats,
    room: Floats,
) -> None:
    """Needles on flared feet, one at most to a cell, as tall as `room` lets them be."""
    width = SAMPLES / cells
    length, count = lattice(width, grid.period)
    if grid.blur > 0.6 * width:
        for i in range(len(grid.xs)):
            for j in range(len(grid.rows)):
                ground[i, j] += _MEAN_SPIRE * chance * height * room[i, j]
        return
    smear = 3.6 * grid.blur * grid.blur
    leftmost, rightmost = grid.xs[0] * cells // SAMPLES - 1, grid.xs[-1] * cells // SAMPLES + 1
    for j in range(len(grid.rows)):
        near = math.floor(grid.rows[j] / length)
        for cell_z in range(near - 1, near + 2):
            line, first = mix(key, wrap(cell_z, count)), 0
            for cell in range(leftmost, rightmost + 1):
                own = mix(line, column(cell, cells, grid.wraps))
                dz = grid.rows[j] - (cell_z + 0.15 + 0.7 * uniform(own, 3)) * length
                stature = 0.4 + 0.6 * uniform(own, 1)
                slim = width * (0.17 + 0.2 * stature)
                # Blurring widens a spire and keeps its volume.
                radius = clamp(math.sqrt(slim * slim + smear), 0.0, width) if smear else slim
                if abs(dz) >= radius or uniform(own, 0) > chance:
                    continue
                tall = height * stature * (slim / radius) ** 2
                origin = cell // cells * SAMPLES
                centre = (cell % cells + 0.15 + 0.7 * uniform(own, 2)) * width
                while first and grid.xs[first - 1] - origin >= centre - radius:
                    first -= 1
                while first < len(grid.xs) and grid.xs[first] - origin < centre - radius:
                    first += 1
                for i in range(first, len(grid.xs)):
                    dx = grid.xs[i] - origin - centre
                    if dx >= radius:
                        break
                    r = math.sqrt(dx * dx + dz * dz + 1.2) / radius
                    r *= 1.0 + 0.5 * r * clamp(1.0 - r, 0.0, 1.0) * flutes[i, j]
                    t = 1.0 - r if r < 1.0 else 0.0
                    shape = 0.45 * t * t + 0.6 * smoothstep(0.42, 1.0, t)
                    ground[i, j] += tall * shape * room[i, j]


@part
def beached(height: float, strength: float) -> float:
    """Flattens the ground either side of the water line into beaches and shallows."""
    depth = height / 11.0
    return height * (1.0 - strength / (1.0 + depth * depth))
