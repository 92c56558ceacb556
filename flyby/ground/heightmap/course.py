"""Where to fly over a heightmap: its grandest place, and a line through low ground past that."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flyby.ground.grid import Floats
from flyby.ground.heightmap import sampling
from flyby.ground.heightmap.heightmap import Heightmap

_SIGHT = 500.0  # units within which relief is seen at a glance
_ROW = 40.0  # units between the points of the course, at least
_COLUMNS = 161  # among which it chooses, half a row apart
_MOST_ROWS = 600


class Course(NamedTuple):
    """In units. Beyond its ends it runs straight on."""

    first: float  # distance
    step: float
    xs: Floats
    floors: Floats  # the height of the ground under it, smoothed


def _around(values: Floats, reach: int) -> Floats:
    """The greatest within some samples."""
    for _ in range(2):
        padded = np.pad(values, ((0, 0), (reach, reach)), "edge")
        values = sliding_window_view(padded, 2 * reach + 1, axis=1).max(axis=2).T
    return values


def _smoothed(values: Floats, reach: int) -> Floats:
    """Along the last axis."""
    weights = np.hanning(2 * reach + 3)[1:-1]
    padded = np.pad(values, [(0, 0)] * (values.ndim - 1) + [(reach, reach)], "edge")
    smooth: Floats = (sliding_window_view(padded, len(weights), -1) * weights).sum(
        -1
    ) / weights.sum()
    return smooth


def grandest(heightmap: Heightmap) -> tuple[float, float]:
    """The `x` and distance of great relief, by water if it can be, well within the finest data."""
    overview, metres = heightmap.overview, heightmap.metres
    found, reach = overview.found, int(np.clip(_SIGHT * metres / overview.step, 2, 25))
    surface = np.maximum(found[sampling.HEIGHT], heightmap.sea)
    relief = _around(surface, reach) + _around(-surface, reach)
    wet = (found[sampling.WETNESS] > 0.5) | (overview.ground < heightmap.sea)
    merit = (relief + 1e-3) * (1.0 + 0.2 * _around(wet * 1.0, reach))
    inside = found[sampling.INSIDE]
    merit *= np.clip(inside / min(0.6 * max(inside.max(), 1e-9), 4 * _SIGHT * metres), 0.0, 1.0)
    merit *= (found[sampling.SPACING].min() / found[sampling.SPACING]) ** 2
    merit = _smoothed(_smoothed(merit, reach).T, reach).T
    row, column = np.unravel_index(merit.argmax(), merit.shape)
    return float(overview.easts[column] / metres), float(overview.norths[row] / metres)


def find_course(heightmap: Heightmap, through: tuple[float, float]) -> Course:
    """The lowest way north that never heads more than 27 degrees aside."""
    metres, norths = heightmap.metres, heightmap.overview.norths
    step = max(_ROW, float(np.ptp(norths)) / metres / _MOST_ROWS)
    distances = np.arange(norths[0] / metres - step, norths[-1] / metres + 2 * step, step)
    aside = (np.arange(_COLUMNS) - _COLUMNS // 2) * step / 2
    easts, norths = (a.ravel() * metres for a in np.meshgrid(through[0] + aside, distances))
    found = heightmap.sample(easts, norths, step * metres / 2).reshape(-1, len(distances), _COLUMNS)
    heights = np.maximum(found[sampling.HEIGHT], heightmap.sea)
    relief = float(np.ptp(heights)) + 1e-6
    costs = heights / relief + 2.0 * (found[sampling.INSIDE] < 0)
    off = np.maximum(abs(aside) - _SIGHT, 0.0) / _SIGHT
    costs += np.outer(abs(distances - through[1]) < _SIGHT, off) + 1e-6 * abs(aside)

    total, turns = np.zeros(_COLUMNS), []
    for row in costs:
        padded = np.pad(total, 1, constant_values=np.inf)
        ways = np.stack([padded[:-2] + 0.004, total, padded[2:] + 0.004])
        turns.append(ways.argmin(axis=0) - 1)
        total = ways.min(axis=0) + row
    columns = [int(total.argmin())]
    for turn in turns[:0:-1]:
        columns.append(columns[-1] + int(turn[columns[-1]]))
    path = np.array(columns[::-1])
    floors = heights[np.arange(len(path)), path] * heightmap.options.exaggerate / metres
    return Course(distances[0], step, through[0] + _smoothed(aside[path], 2), _smoothed(floors, 4))
