"""One grid of heights, mended and halved again and again, in the form that kernels take."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.ground.grid import Floats, Heights, Ints
from flyby.ground.heightmap.lakes import WET, Bytes, mark_lakes, measure_inward
from flyby.ground.heightmap.mosaic import Placing
from flyby.ground.heightmap.pyramid import fill_voids, halve, unterrace
from flyby.ground.heightmap.raster import bands
from flyby.ground.heightmap.scale import Scale

_GAPS_SIDE = 700  # at most, of the map of where the data has gaps
_TERRACED_LEVELS = 6
MOST_FLOATS = 180_000_000  # in a pyramid; a larger one is kept in 16 bits


class Layer(NamedTuple):
    heights: Heights  # every level, one after another; or empty, and they are
    packed: NDArray[np.uint16]
    base: float  # the metres of a height of 0, and of each 1 more
    rise: float
    shores: Bytes  # for each of those, half samples into a lake; empty if there is none
    levels: Ints  # each one's start, rows and columns
    cover: Heights  # how many samples inside the data's gaps' edges; empty if there is none
    cover_level: int
    box: Floats  # these three are a Placing
    terms: Floats
    slopes: Floats
    spacing: float  # metres


def levels_for(rows: int, columns: int) -> Ints:
    levels = [(0, rows, columns)]
    while rows * columns > 1:
        start, rows, columns = levels[-1][0] + rows * columns, (rows + 1) // 2, (columns + 1) // 2
        levels.append((start, rows, columns))
    return np.array(levels, np.int64)


def grids(flat: NDArray[Any], levels: Ints) -> list[NDArray[Any]]:
    """The levels, as views."""
    return [
        flat[start : start + rows * columns].reshape(rows, columns, *flat.shape[1:])
        for start, rows, columns in levels.tolist()
    ]


def build_layer(
    flat: Heights, levels: Ints, placing: Placing, scale: Scale, *, lakes: bool
) -> tuple[Layer, float]:
    """Of a pyramid whose first level is filled, and of which the caller keeps no view.

    Also returns the lowest lake's level, or infinity.
    """
    shores = np.zeros(len(flat), np.uint8)
    heights, marks = grids(flat, levels), grids(shores, levels)
    runs = np.empty((heights[0].size // 2 + len(heights[0]) + 8, 3), np.int32)
    lowest_lake = mark_lakes(heights[0], float(scale.step), runs, marks[0]) if lakes else np.inf
    del runs
    halves = list(pairwise(range(len(levels))))
    voids = [halve(heights[a], marks[a], heights[b], marks[b]) for a, b in halves]

    cover_level = next(k for k, grid in enumerate(heights) if max(grid.shape) <= _GAPS_SIDE)
    cover = _cover(np.isnan(heights[cover_level])) * np.float32(1 << cover_level)
    work = np.empty((3, heights[0].shape[1] + 8))
    for fine, coarse in reversed(halves):
        if voids[fine]:
            rows, columns = heights[fine].shape
            fill_voids(
                heights[fine], heights[coarse], np.zeros((rows, columns + 1), np.uint8), work
            )
    if scale.coarse:
        _smooth_terraces(heights, marks, scale.step, work)
    if np.isfinite(lowest_lake):
        for grid in marks:
            measure_inward(grid)
    else:
        shores = np.zeros(0, np.uint8)
    spacing = float(np.sqrt(placing.spacings.prod()))
    del heights
    kept = flat, np.zeros(0, np.uint16), 0.0, 1.0
    if len(flat) > MOST_FLOATS:
        kept = np.zeros(0, np.float32), *_packed(flat)
    parts = *kept, shores, levels, cover, cover_level, *placing, spacing
    return Layer._make(parts), lowest_lake


def _packed(flat: Heights) -> tuple[NDArray[np.uint16], float, float]:
    """In steps that are a power of two, so that whole metres stay exact. `flat` is used up."""
    low, high = float(flat.min()), float(flat.max())
    rise = 2.0 ** math.ceil(math.log2(max(high - low, 1e-3) / 65_000))
    base, count = rise * math.floor(low / rise), len(flat)
    for band in bands(count, 1):
        flat.view(np.uint16)[band] = np.rint((flat[band].astype(float) - base) / rise)
    flat.resize(count // 2 + 1, refcheck=False)  # in place: there is no room for a copy
    return flat.view(np.uint16)[:count], base, rise


def _cover(empty: NDArray[np.bool_]) -> Heights:
    """A signed distance from the gaps, which no sample of the data finds negative."""
    if not empty.any():
        return np.zeros((0, 0), np.float32)
    outward, inward = (np.where(mask, WET, 0).astype(np.uint8) for mask in (empty, ~empty))
    measure_inward(outward)
    measure_inward(inward)
    return np.where(empty, 1.5 - outward / 2, 0.5 + inward / 2).astype(np.float32)


def _smooth_terraces(heights: list[Heights], marks: list[Bytes], step: float, work: Floats) -> None:
    top = min(_TERRACED_LEVELS, len(heights) - 1)
    moved = np.zeros_like(heights[top])
    for k in reversed(range(top)):
        out, noise = np.zeros_like(heights[k]) if k else heights[0], step * (0.3 if k else 0.65)
        unterrace(heights[k], marks[k], heights[k + 1], moved, step, noise, out, work)
        heights[k + 1] += moved
        moved = out
