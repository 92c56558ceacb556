"""Puts a plotter's strokes in an order that keeps the raised pen's travel short."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from flyby.ground.fractal.noise import Floats

_End = tuple[float, float, int, int]  # y, x, the stroke's number, and its way from here: 1 or -1


def in_order(strokes: Sequence[Floats]) -> Iterator[Floats]:
    """From the origin, always on to the nearest end of a stroke that is still to be drawn."""
    ends = sorted(
        _end(stroke, number, way) for number, stroke in enumerate(strokes) for way in (1, -1)
    )
    x = y = 0.0
    while ends:
        _, _, number, way = ends.pop(_nearest(ends, x, y))
        y, x, _, _ = ends.pop(bisect_left(ends, _end(strokes[number], number, -way)))
        yield strokes[number][::way]


def _end(stroke: Floats, number: int, way: int) -> _End:
    x, y = stroke[min(way, 0)].tolist()
    return y, x, number, way


def _nearest(ends: list[_End], x: float, y: float) -> int:
    """Looks down the page and then up it, only as far as a nearer end could lie."""
    start = bisect_left(ends, (y,))
    nearest, least = 0, math.inf
    for indices in (range(start, len(ends)), range(start - 1, -1, -1)):
        for index in indices:
            end_y, end_x, _, _ = ends[index]
            if abs(end_y - y) >= least:
                break
            if (distance := math.hypot(end_x - x, end_y - y)) < least:
                nearest, least = index, distance
    return nearest
