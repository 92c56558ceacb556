"""Random numbers as integer hashes, and smooth noise made from them.

Nothing here has state, so any place in the world can be reached at once. `period` is the length in
rows after which everything repeats, or 0 for never.
"""

import math
from typing import TypeVar

import numpy as np
from numpy import uint64

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit, part
from flyby.base.jit_arrays import on_stack
from flyby.ground.grid import Floats, Grid

__all__ = ["Floats"]

_Real = TypeVar("_Real", float, np.float32)

_UNIT_VARIANCE = 5.0  # of a cubic B-spline through numbers drawn evenly from -0.5 to 0.5
_RUN = 136  # rows of a wave that are worked out together
_new_knots, _new_places = on_stack(np.float64, 4 * _RUN), on_stack(np.float64, _RUN)
_new_firsts = on_stack(np.int32, _RUN)


@part
def mix(key: int, salt: int) -> int:
    """A new key that tells nothing of its neighbours: the SplitMix64 finaliser."""
    bits = np.uint64(key) + np.uint64(salt) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@part
def uniform(key: int, salt: int) -> float:
    """From 0 to 1."""
    return (mix(key, salt) >> 10) * 2.0**-53


@part
def clamp(value: _Real, low: _Real, high: _Real) -> _Real:
    value = value if value > low else low
    return value if value < high else high


@part
def smoothstep(low: float, high: float, value: float) -> float:
    t = clamp((value - low) / (high - low), 0.0, 1.0)
    return t * t * (3.0 - 2.0 * t)


@part
def ramp(low: float, high: float, value: float) -> float:
    """A quicker `smoothstep` for fixed bounds. It rounds otherwise, so not for the home lane."""
    t = clamp((value - low) * (1.0 / (high - low)), 0.0, 1.0)
    return t * t * (3.0 - 2.0 * t)


@part
def bounded(value: float) -> float:
    """Squeezes a bell-shaped number into -1 to 1."""
    return value / math.sqrt(1.0 + value * value)


@part
def sine_of(turns: float) -> float:
    """Two parabolas: near enough, and unlike a library's sine the same on every machine."""
    t = turns - np.floor(turns) - 0.5
    return float(t * (16.0 * abs(t) - 8.0))


@part
def _sixfold(a: float, b: float, c: float, d: float, t: float) -> float:
    cubic = d - a + 3.0 * (b - c)
    return a + 4.0 * b + c + t * (3.0 * (c - a) + t * (3.0 * (a + c - 2.0 * b) + t * cubic))


@jit
def spline(a: float, b: float, c: float, d: float, t: float) -> float:
    """The cubic B-spline near `b` (t = 0) and `c` (t = 1). It never overshoots."""
    return _sixfold(a, b, c, d, t) / 6.0


@part
def blank(grid: Grid) -> Floats:
    """A zero for each place."""
    return np.zeros((len(grid.xs), len(grid.rows)))


@part
def kept(size: float, blur: float) -> float:
    """How much is left of noise with cells of this size, whose waves are some three cells long."""
    return smoothstep(0.5 * blur, 1.3 * blur, size) if blur else 1.0


@part
def lattice(size: float, period: int) -> tuple[float, int]:
    """The cell length nearest `size` that divides the period, and how many cells that makes."""
    if period == 0:
        return size, 0
    count = int(period / size + 0.5) or 1
    return period / count, count


@part
def wrap(cell: int, count: int) -> int:
    return cell % count if count else cell


@part
def column(cell: int, cells: int, wraps: bool) -> int:
    """Which random numbers a cell takes, of a lattice with `cells` to a lane.

    Open land wraps only the cells that touch the home lane. So the home lane is the same as in a
    world that wraps, and its noise runs on to either side with no seam.
    """
    spare = 1 + cells // 64
    return wrap(cell, cells) if wraps or -spare <= cell <= cells + 3 + spare else cell


@part
def waves(values: Floats, key: int, rows: Floats, size: float, period: int) -> None:
    """Fills `values` with smooth noise of unit variance, made of cells `size` rows long."""
    size, count = lattice(size, period)
    # Each wave has its own phase, or their cells would line up in bands across the world.
    phase = (key & 1023) / 1024.0
    knots, places, firsts = _new_knots(), _new_places(), _new_firsts()
    for start in range(uint64(0), uint64(len(rows)), uint64(_RUN)):
        length = min(uint64(len(rows)) - start, uint64(_RUN))
        base, low, high = np.floor(rows[start] / size + phase), np.int32(0), np.int32(0)
        for j in range(length):
            places[j] = rows[start + j] / size + phase
            firsts[j] = np.int32(clamp(np.floor(places[j]) - base, -1e6, 1e6))
            low, high = min(low, firsts[j]), max(high, firsts[j])
        # Rows that lie close together share their random numbers. Others take four each.
        shared = high - low + 4 <= 4 * int(length)
        for j in range(uint64(1) if shared else length):
            cell = wrap(int(np.floor(places[j])) - 1 + (int(low) if shared else 0), count)
            firsts[j] = firsts[j] if shared else 4 * int(j) + low
            for k in range(high - low + 4 if shared else 4):
                knots[uint64(4 * int(j) + k)] = uniform(key, cell)
                cell = 0 if cell + 1 == count else cell + 1
        for j in range(length):
            at = np.uint32(firsts[j] - low)
            a, b, c, d = knots[at], knots[at + 1], knots[at + 2], knots[at + 3]
            places[j] = _sixfold(a, b, c, d, places[j] - np.floor(places[j]))
        for j in range(length):
            values[start + j] = _UNIT_VARIANCE * (places[j] / 6.0 - 0.5)


@part
def fractal(grid: Grid, key: int, salt: int, cells: float, octaves: int, gain: float) -> Floats:
    """Smooth 2D noise. The first octave has unit variance, and `cells` to the width of a lane.

    Each further octave is twice as fine and `gain` times as high. Only a whole number of cells
    can wrap.
    """
    values = blank(grid)
    columns = np.zeros((4, len(grid.rows)))
    whole = cells == int(cells)
    height = 1.0
    for octave in range(octaves):
        own = mix(key, salt + octave)
        phase = uniform(own, -1)
        share = height * kept(SAMPLES / cells, grid.blur)
        if not share:
            break
        lap = int(cells) if whole else 0
        ready = -(2**62)
        for i in range(len(grid.xs)):
            lane = grid.xs[i] // SAMPLES if whole else 0
            position = (grid.xs[i] - lane * SAMPLES) * (cells / SAMPLES) + phase
            t = position - math.floor(position)
            first = math.floor(position) + lane * lap
            for cell in range(first if first > ready else ready, first + 4):
                salted = mix(own, column(cell, lap, grid.wraps))
                waves(columns[cell & 3], salted, grid.rows, SAMPLES / cells, grid.period)
                for j in range(len(grid.rows)):
                    columns[cell & 3, j] *= 1.44
            ready = first + 4
            a, b, c, d = first & 3, (first + 1) & 3, (first + 2) & 3, (first + 3) & 3
            if whole and not grid.blur:
                for j in range(len(grid.rows)):
                    bell = spline(columns[a, j], columns[b, j], columns[c, j], columns[d, j], t)
                    values[i, j] += share * bell
                continue
            # Quicker, but it rounds otherwise than the home lane, whose every bit is promised.
            s = 1.0 - t
            west, east = share * s * s * s / 6.0, share * t * t * t / 6.0
            left = share * (t * t * (0.5 * t - 1.0) + 2.0 / 3.0)
            right = share - west - left - east
            for j in range(len(grid.rows)):
                inner = left * columns[b, j] + right * columns[c, j]
                values[i, j] += west * columns[a, j] + inner + east * columns[d, j]
        height *= gain
        cells *= 2.0
    return values
