"""Random numbers as integer hashes, and smooth noise made from them.

Nothing here has state, so any row of the world can be reached at once. `period` is the length in
rows after which everything repeats, or 0 for never.
"""

import math

import numpy as np
from numpy.typing import NDArray

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit

Floats = NDArray[np.float64]

_UNIT_VARIANCE = 5.0  # of a cubic B-spline through numbers drawn evenly from -0.5 to 0.5


@jit
def mix(key: int, salt: int) -> int:
    """A new key that tells nothing of its neighbours: the SplitMix64 finaliser."""
    bits = np.uint64(key) + np.uint64(salt) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@jit
def uniform(key: int, salt: int) -> float:
    """From 0 to 1."""
    return (mix(key, salt) >> 10) * 2.0**-53


@jit
def smoothstep(low: float, high: float, value: float) -> float:
    t = min(max((value - low) / (high - low), 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)


@jit
def sine_of(turns: float) -> float:
    """Two parabolas: near enough, and unlike a library's sine the same on every machine."""
    t = turns - np.floor(turns) - 0.5
    return float(t * (16.0 * abs(t) - 8.0))


@jit
def spline(a: float, b: float, c: float, d: float, t: float) -> float:
    """The cubic B-spline near `b` (t = 0) and `c` (t = 1). It never overshoots."""
    cubic = d - a + 3.0 * (b - c)
    return (a + 4.0 * b + c + t * (3.0 * (c - a) + t * (3.0 * (a + c - 2.0 * b) + t * cubic))) / 6.0


@jit
def lattice(size: float, period: int) -> tuple[float, int]:
    """The cell length nearest `size` that divides the period, and how many cells that makes."""
    if period == 0:
        return size, 0
    count = max(1, int(period / size + 0.5))
    return period / count, count


@jit
def wrap(cell: int, count: int) -> int:
    return cell % count if count else cell


@jit
def wave(key: int, row: float, size: float, period: int) -> float:
    """Smooth noise along the flight with unit variance, made of cells `size` rows long."""
    size, count = lattice(size, period)
    # Each wave has its own phase, or their cells would line up in bands across the world.
    position = row / size + (key & 1023) / 1024.0
    cell = math.floor(position)
    a, b = uniform(key, wrap(cell - 1, count)), uniform(key, wrap(cell, count))
    c, d = uniform(key, wrap(cell + 1, count)), uniform(key, wrap(cell + 2, count))
    return _UNIT_VARIANCE * (spline(a, b, c, d, position - cell) - 0.5)


@jit
def field(key: int, row: float, cells: int, period: int) -> Floats:
    """One row of smooth 2D noise with unit variance, `cells` across the world and wrapping."""
    columns = np.empty(cells + 4)
    for cell in range(cells + 4):
        if cell < cells:
            columns[cell] = 1.44 * wave(mix(key, cell), row, SAMPLES / cells, period)
        else:
            columns[cell] = columns[cell - cells]
    values = np.empty(SAMPLES)
    phase = uniform(key, -1)
    for x in range(SAMPLES):
        position = x * (cells / SAMPLES) + phase
        i = int(position)
        values[x] = spline(columns[i], columns[i + 1], columns[i + 2], columns[i + 3], position - i)
    return values


@jit
def fractal(key: int, row: float, cells: int, octaves: int, gain: float, period: int) -> Floats:
    """Octaves of `field`, each twice as fine and `gain` times as high as the one before."""
    values = np.zeros(SAMPLES)
    height = 1.0
    for octave in range(octaves):
        layer = field(mix(key, octave), row, cells << octave, period)
        for x in range(SAMPLES):
            values[x] += height * layer[x]
        height *= gain
    return values
