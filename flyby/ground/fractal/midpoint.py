"""Step two: 1D fBm midpoint displacement grows 7 vertices into 512 samples.

Curves and inter-curves are grown alike. A midpoint's random number is interpolated along the
flight over a distance in proportion to its span, so long swells run on across several curves, fine
bumps last a few rows, and no row is rougher than another.
"""

import math

import numpy as np
from numpy import uint64

from flyby.base.constants import SAMPLES, VERTICES
from flyby.base.jit import part
from flyby.ground.fractal.noise import clamp, mix, smoothstep, waves
from flyby.ground.fractal.recipe import Recipe
from flyby.ground.grid import Floats, Grid

SMOOTHEST = 32  # the blur from which no displacement is left

_REFERENCE_SPAN = 64.0  # at which the displacement is the terrain's `roughness`
_CELL_PER_SPAN = 0.39  # makes the ground as rough along the flight as across it
_RESAMPLING_LOSS = 1.3  # made up for in short spans, or the measured H would be too high


@part
def eased(t: float, rounding: float) -> float:
    """The way from one vertex to the next: straight, an arc, or between the two."""
    return t + rounding * (t * t * (3.0 - 2.0 * t) - t)


@part
def outline(tracks: Floats, x: int, j: int, rounding: float) -> float:
    """The home lane's vertices joined up, before any displacement."""
    start = math.ceil(tracks[0, 0, j])
    x = start + (x - start) % SAMPLES
    v = 0
    while v < VERTICES - 1 and tracks[0, v + 1, j] <= x:
        v += 1
    t = eased((x - tracks[0, v, j]) / (tracks[0, v + 1, j] - tracks[0, v, j]), rounding)
    return float(tracks[1, v, j] + t * (tracks[1, v + 1, j] - tracks[1, v, j]))


@part
def _distributed(bell: float, distribution: int) -> float:
    """Reshapes a bell-shaped number; `distribution` is an index into DISTRIBUTIONS.

    Each keeps a mean of 0: any other would crease the ground along every midpoint's track.
    """
    if distribution == 1:
        return 1.75 * bell / math.sqrt(1.0 + bell * bell)
    if distribution == 4:
        return 0.6 * bell * abs(bell)
    if distribution:
        lean = 0.7 if distribution == 2 else -0.7
        return 0.8 * bell + lean * (math.sqrt(bell * bell + 0.3) - 1.04)
    return bell


@part
def displace_span(
    rough: Floats, grid: Grid, recipe: Recipe, key: int, origin: int, lefts: Floats, rights: Floats
) -> None:
    """Writes what displacement adds between two vertices, for a roughness of 1.

    `lefts` and `rights` are the vertices' positions on each row, counted from `origin`.
    """
    start = 0
    while start < len(lefts):
        # Rows are grown together for as long as the span needs the same number of rounds.
        steps, end = 1, start + 1
        while steps < rights[start] - lefts[start]:
            steps *= 2
        while end < len(lefts) and 0.5 * steps < rights[end] - lefts[end] <= steps:
            end += 1
        left, right, rows = lefts[start:end], rights[start:end], grid.rows[start:end]
        low, high = 1.0, 0.0  # the part of the span that the grid covers
        for j in range(len(rows)):
            low = clamp((grid.xs[0] - origin - left[j]) / (right[j] - left[j]), 0.0, low)
            high = clamp((grid.xs[-1] - origin - left[j]) / (right[j] - left[j]), high, 1.0)

        points = np.zeros((steps + 1, len(rows)))
        work = np.zeros((5, len(rows)))
        long, short, coarse, norm, height = work[0], work[1], work[2], work[3], work[4]
        stride, rounds = steps, recipe.rounds
        while stride > 1 and stride > 2.0 * grid.blur and rounds and low < 1.0 and high >= low:
            half = stride // 2
            for j in range(len(rows)):
                # Spans change length as the vertices move, so the random numbers come from the two
                # nearest of a fixed ladder of cell sizes. Stretching one wave instead would make
                # it race far from row 0.
                coarse[j] = (right[j] - left[j]) * 2.0 / steps - 1.0
                norm[j] = 1.0 / math.sqrt(coarse[j] * coarse[j] + (1.0 - coarse[j]) ** 2)
                span = (right[j] - left[j]) * stride / steps
                height[j] = (span / _REFERENCE_SPAN) ** recipe.hurst * clamp(span - 1.0, -1.0, 1.0)
                height[j] *= 1.0 + _RESAMPLING_LOSS / span
                if grid.blur:
                    height[j] *= smoothstep(2.0, 3.5, span / grid.blur)
            for a in range(0, steps, stride):
                if not low * steps - 3 * stride <= a <= high * steps + 2 * stride:
                    continue
                b = a + stride
                own = mix(key, (steps + a) // stride)  # the midpoint's number in a binary tree
                waves(long, mix(own, stride), rows, _CELL_PER_SPAN * stride, grid.period)
                waves(short, mix(own, half), rows, _CELL_PER_SPAN * half, grid.period)
                # The four-point rule finds the middle without the creases that a plain mean
                # leaves. Past a vertex, the span is mirrored.
                before, before_sign = (a - stride, 1.0) if a else (b, -1.0)
                after, after_sign = (b + stride, 1.0) if b < steps else (a, -1.0)
                for j in range(len(rows)):
                    bell = norm[j] * (coarse[j] * long[j] + (1.0 - coarse[j]) * short[j])
                    middle = 9.0 * (points[a, j] + points[b, j]) - before_sign * points[before, j]
                    middle = (middle - after_sign * points[after, j]) / 16.0
                    long[j] = middle + height[j] * _distributed(bell, recipe.distribution)
                for j in range(len(rows)):
                    points[a + half, j] = long[j]
            stride, rounds = half, rounds - 1

        count, first = steps // stride, 0
        for j in range(len(rows)):
            scale = count / (right[j] - left[j])
            while first and grid.xs[first - 1] - origin >= left[j]:
                first -= 1
            while first < len(grid.xs) and grid.xs[first] - origin < left[j]:
                first += 1
            for i in range(uint64(first), uint64(len(grid.xs))):
                if grid.xs[i] - origin >= right[j]:
                    break
                position = (grid.xs[i] - origin - left[j]) * scale
                k = int(position) if position < count else count - 1
                near, far = points[uint64(k * stride), j], points[uint64((k + 1) * stride), j]
                rough[i, uint64(start + j)] = near + (position - k) * (far - near)
        start = end
