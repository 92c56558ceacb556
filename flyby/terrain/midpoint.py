"""Step two: 1D fBm midpoint displacement grows 7 vertices into 512 samples.

Curves and inter-curves are grown alike. A midpoint's random number is interpolated along the
flight over a distance in proportion to its span, so long swells run on across several curves, fine
bumps last a few rows, and no row is rougher than another.
"""

import math

import numpy as np

from flyby.base.constants import SAMPLES, VERTICES
from flyby.base.jit import jit
from flyby.terrain.noise import Floats, mix, wave

_REFERENCE_SPAN = 64.0  # at which the displacement is the terrain's `roughness`
_CELL_PER_SPAN = 0.39  # makes the ground as rough along the flight as across it
_RESAMPLING_LOSS = 1.3  # made up for in short spans, or the measured H would be too high


@jit
def outline(tracks: Floats, rounding: float) -> Floats:
    """The vertices joined up, before any displacement."""
    rows = np.empty((len(tracks), SAMPLES))
    for i in range(len(tracks)):
        for v in range(VERTICES):
            left, right = tracks[i, v, 0], tracks[i, v + 1, 0]
            for x in range(math.ceil(left), math.ceil(right)):
                t = (x - left) / (right - left)
                t += rounding * (t * t * (3.0 - 2.0 * t) - t)
                rows[i, x % SAMPLES] = tracks[i, v, 1] + t * (tracks[i, v + 1, 1] - tracks[i, v, 1])
    return rows


@jit
def _distributed(bell: float, distribution: int) -> float:
    """Reshapes a bell-shaped number; `distribution` is an index into DISTRIBUTIONS.

    Each keeps a mean of 0: any other would crease the ground along every midpoint's track.
    """
    if distribution == 1:
        return 1.75 * bell / math.sqrt(1.0 + bell * bell)
    if distribution == 2:
        return 0.8 * bell + 0.7 * (math.sqrt(bell * bell + 0.3) - 1.04)
    if distribution == 3:
        return 0.8 * bell - 0.7 * (math.sqrt(bell * bell + 0.3) - 1.04)
    if distribution == 4:
        return 0.6 * bell * abs(bell)
    return bell


@jit
def _grow_span(
    key: int, row: float, length: float, hurst: float, distribution: int, period: int
) -> Floats:
    """Displacements at equal steps from one vertex to the next, 0 at both."""
    steps = 1
    while steps < length:
        steps *= 2
    points = np.zeros(steps + 1)
    # Spans change length as the vertices move, so the random numbers come from the two nearest of
    # a fixed ladder of cell sizes. Stretching one wave instead would make it race far from row 0.
    coarse = length * 2.0 / steps - 1.0
    norm = 1.0 / math.sqrt(coarse * coarse + (1.0 - coarse) ** 2)
    stride = steps
    while stride > 1:
        span, half = length * stride / steps, stride // 2
        height = (span / _REFERENCE_SPAN) ** hurst * min(span - 1.0, 1.0)
        height *= 1.0 + _RESAMPLING_LOSS / span
        for left in range(0, steps, stride):
            right = left + stride
            own = mix(key, (steps + left) // stride)  # the midpoint's number in a binary tree
            bell = coarse * wave(mix(own, stride), row, _CELL_PER_SPAN * stride, period)
            bell += (1.0 - coarse) * wave(mix(own, half), row, _CELL_PER_SPAN * half, period)
            # The four-point rule finds the middle without the creases that a plain mean leaves.
            before = points[left - stride] if left > 0 else -points[right]
            after = points[right + stride] if right < steps else -points[left]
            middle = (9.0 * (points[left] + points[right]) - before - after) / 16.0
            points[left + half] = middle + height * _distributed(norm * bell, distribution)
        stride = half
    return points


@jit
def displacement(
    tracks: Floats, key: int, first_row: int, hurst: float, distribution: int, period: int
) -> Floats:
    """What midpoint displacement adds to the outline, for a roughness of 1."""
    rows = np.empty((len(tracks), SAMPLES))
    for i in range(len(tracks)):
        for v in range(VERTICES):
            left, right = tracks[i, v, 0], tracks[i, v + 1, 0]
            row = float(first_row + i)
            points = _grow_span(mix(key, v), row, right - left, hurst, distribution, period)
            scale = (len(points) - 1) / (right - left)
            for x in range(math.ceil(left), math.ceil(right)):
                position = (x - left) * scale
                j = min(int(position), len(points) - 2)
                rows[i, x % SAMPLES] = points[j] + (position - j) * (points[j + 1] - points[j])
    return rows
