"""Step three: features that need two dimensions. Each kernel reshapes some rows in place."""

import math

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit
from flyby.terrain.noise import (
    Floats,
    field,
    fractal,
    lattice,
    mix,
    sine_of,
    smoothstep,
    uniform,
    wrap,
)

_GAIN = 0.535  # from one octave of ridges or gullies to the next
SLOPE_REACH = 2  # rows either side from which `gullies` takes the slope


@jit
def liveliness(rows: Floats, calm_below: float) -> Floats:
    """How much roughness each place takes: little on valley floors, all of it higher up."""
    shares = np.ones(rows.shape)
    if calm_below > 0.0:
        for i in range(len(rows)):
            for x in range(SAMPLES):
                shares[i, x] = 0.18 + 0.82 * smoothstep(0.0, calm_below, rows[i, x])
    return shares


@jit
def add_ridges(rows: Floats, key: int, first_row: int, period: int, heights: Floats) -> None:
    """Folds noise at zero into crests; finer crests grow mostly on the coarser ones."""
    for i in range(len(rows)):
        row = float(first_row + i)
        carried = np.ones(SAMPLES)
        for octave in range(3):
            noise = field(mix(key, octave), row, 7 << octave, period)
            scale = 0.42 * _GAIN**octave if octave else 0.6
            for x in range(SAMPLES):
                crest = 1.0 / (1.0 + 0.7 * math.sqrt(noise[x] * noise[x] + 0.002))
                rows[i, x] += heights[i, x] * scale * carried[x] * 3.0 * (crest - 0.66)
                carried[x] = 0.3 + 0.7 * crest


@jit
def add_crags(rows: Floats, key: int, first_row: int, period: int, reach: float) -> None:
    """Pushes the ground sideways, which leaves level ground alone and folds walls."""
    for i in range(len(rows)):
        push = fractal(key, float(first_row + i), 18, 4, 0.45, period)
        before = rows[i].copy()
        for x in range(SAMPLES):
            position = x + reach * push[x] / math.sqrt(1.0 + 0.2 * push[x] * push[x])
            j = math.floor(position)
            left, right = before[j % SAMPLES], before[(j + 1) % SAMPLES]
            rows[i, x] = left + (position - j) * (right - left)


@jit
def gullies(rows: Floats, key: int, first_row: int, period: int) -> Floats:
    """Grooves of depth about 1 that run downhill, each octave down the sides of the one before.

    The result lacks SLOPE_REACH rows at either end; `first_row` is the first that it has.
    """
    reach = SLOPE_REACH
    cuts = np.zeros((len(rows) - 2 * reach, SAMPLES))
    slope_x, slope_z = np.empty(SAMPLES), np.empty(SAMPLES)
    for i in range(len(cuts)):
        for x in range(SAMPLES):
            across = rows[i + reach, (x + reach) % SAMPLES] - rows[i + reach, x - reach]
            slope_x[x] = across / (2 * reach)
            slope_z[x] = (rows[i + 2 * reach, x] - rows[i, x]) / (2 * reach)
        for octave in range(3):
            cells = 20 << octave
            width, depth = SAMPLES / cells, _GAIN**octave
            length, count = lattice(width, period)
            cell_z = math.floor((first_row + i) / length)
            v = (first_row + i) / length - cell_z
            phases = np.empty((2, cells + 1))
            for j in range(2):
                line = mix(mix(key, octave), wrap(cell_z + j, count))
                for cell in range(cells + 1):
                    phases[j, cell] = uniform(line, cell % cells)
            far = smoothstep(0.0, 1.0, v)
            for x in range(SAMPLES):
                cell = x * cells // SAMPLES
                u = x / width - cell
                right = u * u * (3.0 - 2.0 * u)
                soft = 1.0 / math.sqrt(slope_x[x] ** 2 + slope_z[x] ** 2 + 0.12)
                level_x, level_z = slope_z[x] * soft, -slope_x[x] * soft  # along the contour
                sine = cosine = 0.0
                for j in range(2):
                    for k in range(2):
                        weight = (far if j else 1.0 - far) * (right if k else 1.0 - right)
                        turns = (u - k) * level_x + (v - j) * level_z + 0.6 * phases[j, cell + k]
                        sine += weight * sine_of(turns)
                        cosine += weight * sine_of(turns + 0.25)
                steep = level_x * level_x + level_z * level_z
                cuts[i, x] += depth * steep * sine
                slope_x[x] += 0.55 * steep * cosine * level_x
                slope_z[x] += 0.55 * steep * cosine * level_z
    return cuts


@jit
def add_terraces(rows: Floats, strength: float) -> None:
    """Steepens and eases slopes by turns with height, as hard and soft layers weather."""
    for i in range(len(rows)):
        for x in range(SAMPLES):
            height = rows[i, x]
            steps = 3.0 * sine_of(height / 31.0 + 0.25) + 0.62 * sine_of(height / 12.7)
            rows[i, x] += strength * steps * smoothstep(4.0, 24.0, height)


@jit
def add_dunes(rows: Floats, key: int, first_row: int, period: int, height: float) -> None:
    """Two sets of wandering crests, each a long windward rise and a short slip face."""
    for i in range(len(rows)):
        row = float(first_row + i)
        for size in range(2):
            own = mix(key, size)
            bend = fractal(mix(own, 0), row, 7 + 8 * size, 2, 0.3, period)
            swell = field(mix(own, 1), row, 9 + 8 * size, period)
            length, _ = lattice(110.0 if size == 0 else 37.0, period)
            across = (5 if size == 0 else -9) / SAMPLES
            for x in range(SAMPLES):
                turns = x * across + row / length + 0.22 * bend[x]
                t = turns - math.floor(turns)
                slip, rise = t / 0.33, (1.0 - t) / 0.67
                t = 0.5 * (slip + rise - math.sqrt((slip - rise) ** 2 + 0.006))  # a soft minimum
                t = max(t, 0.0)
                profile = t * t * (1.7 - 0.7 * t)
                scale = 0.3 + 0.7 * smoothstep(-1.6, 1.2, swell[x])
                rows[i, x] += height * (1.0 if size == 0 else 0.16) * scale * profile


@jit
def add_spires(
    rows: Floats, key: int, first_row: int, period: int, height: float, valley: Floats
) -> None:
    """Needles on flared feet, one at most to a cell, that leave a lane along the valley."""
    for i in range(len(rows)):
        row = float(first_row + i)
        flutes = fractal(mix(key, -1), row, 64, 3, 0.5, period)
        for size in range(2):
            cells = 9 if size == 0 else 19
            width = SAMPLES / cells
            length, count = lattice(width, period)
            near = math.floor(row / length)
            for cell_z in range(near - 1, near + 2):
                for cell in range(cells):
                    own = mix(mix(mix(key, size), wrap(cell_z, count)), cell)
                    if uniform(own, 0) > (0.8 if size == 0 else 0.3):
                        continue
                    stature = 0.4 + 0.6 * uniform(own, 1)
                    radius = width * (0.17 + 0.2 * stature)
                    tall = height * stature * (1.0 if size == 0 else 0.36)
                    centre = (cell + 0.15 + 0.7 * uniform(own, 2)) * width
                    dz = row - (cell_z + 0.15 + 0.7 * uniform(own, 3)) * length
                    if abs(dz) >= radius:
                        continue
                    for x in range(math.ceil(centre - radius), math.ceil(centre + radius)):
                        r = math.sqrt((x - centre) ** 2 + dz * dz + 1.2) / radius
                        r *= 1.0 + 0.5 * r * max(1.0 - r, 0.0) * flutes[x % SAMPLES]
                        t = max(1.0 - r, 0.0)
                        aside = abs((x - valley[i] + SAMPLES / 2) % SAMPLES - SAMPLES / 2)
                        shape = 0.45 * t * t + 0.6 * smoothstep(0.42, 1.0, t)
                        rows[i, x % SAMPLES] += tall * shape * smoothstep(12.0, 40.0, aside)


@jit
def add_beaches(rows: Floats, strength: float) -> None:
    """Flattens the ground either side of the water line into beaches and shallows."""
    for i in range(len(rows)):
        for x in range(SAMPLES):
            rows[i, x] *= 1.0 - strength / (1.0 + (rows[i, x] / 11.0) ** 2)
