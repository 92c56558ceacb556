"""The lines of a landscape seen from behind and above, cut wherever nearer ground hides them.

The projection is parallel, so each column of samples stays one column of the picture, and a point
shows if it rises above all that is nearer in its column. A place is (column, row) on the ground.
A point is (right, up) in the picture. Both are in samples.
"""

import math
from collections.abc import Iterable, Iterator
from typing import cast

import contourpy
import numpy as np

from flyby.ground.fractal.noise import Floats
from flyby.ground.world import Heights

ELEVATION = math.radians(32)  # of the line of sight, above level
_SHORTEST = 0.8  # a shorter stroke only leaves a blot
_SHORTEST_OUTLINE = 5.0
_CREST_SLACK = 0.05  # a crest is level with the horizon that it makes, not above it


class Ridgelines:
    """The strokes of some ground, each an array of points. Water lies level at height 0."""

    def __init__(self, ground: Heights, every: int) -> None:
        """`every` so many rows has a line. Water has half as many."""
        self._every = every
        self.line_gap = every * math.sin(ELEVATION)  # up the picture, on level ground
        self._ground = ground.astype(np.float64)
        rows = np.arange(len(ground))[:, None]
        self._up = np.maximum(self._ground, 0) * math.cos(ELEVATION) + rows * math.sin(ELEVATION)
        # The top of all the rows before each one. Nothing hides the first.
        self._horizon = np.vstack([self._up[:1] - 1.0, np.maximum.accumulate(self._up)[:-1]])

    def ridges(self) -> list[Floats]:
        """Cross-sections of the land."""
        return list(self._sections(self._every, self._ground))

    def water(self) -> list[Floats]:
        """Level lines across the water, and its shores."""
        shores = self._shown(_zero_lines(self._ground))
        return [*self._sections(2 * self._every, -self._ground), *shores]

    def outlines(self) -> list[Floats]:
        """The crests where the ground turns out of sight."""
        return list(self._shown(map(self._on_top, _zero_lines(np.gradient(self._up, axis=0)))))

    def _sections(self, every: int, wanted: Floats) -> Iterator[Floats]:
        """Rows, where they show and `wanted` is not negative."""
        columns = np.arange(self._up.shape[1])
        for row in range(0, len(self._up), every):
            points = np.column_stack([columns, self._up[row]])
            margin = np.minimum(self._up[row] - self._horizon[row], wanted[row])
            yield from _cut(points, margin, _SHORTEST)

    def _on_top(self, places: Floats) -> Floats:
        """Each place moved to the higher of the rows around it, for a sharp crest is on a row."""
        near, far = (
            np.column_stack([places[:, 0], to(places[:, 1])]) for to in (np.floor, np.ceil)
        )
        return np.where((_sample(self._up, near) > _sample(self._up, far))[:, None], near, far)

    def _shown(self, lines: Iterable[Floats]) -> Iterator[Floats]:
        """Lines on the ground, where they show."""
        for places in lines:
            up = _sample(self._up, places)
            margin = up - _sample(self._horizon, places) + _CREST_SLACK
            yield from _cut(np.column_stack([places[:, 0], up]), margin, _SHORTEST_OUTLINE)


def _zero_lines(field: Floats) -> list[Floats]:
    """The lines of places along which a field is zero."""
    return cast(list[Floats], contourpy.contour_generator(z=field, line_type="Separate").lines(0.0))


def _sample(field: Floats, places: Floats) -> Floats:
    """A field's values at places between its samples."""
    corner = np.minimum(places.astype(int), np.array(field.shape[::-1]) - 2)
    (column, row), (across, along) = corner.T, (places - corner).T
    near, far = (
        field[line, column] * (1 - across) + field[line, column + 1] * across
        for line in (row, row + 1)
    )
    values: Floats = near * (1 - along) + far * along
    return values


def _cut(points: Floats, margin: Floats, shortest: float) -> Iterator[Floats]:
    """The parts of a line where `margin` is not negative, ending exactly where it reaches zero."""

    def crossing(inside: int, outside: int) -> list[Floats]:
        if not 0 <= outside < len(points):
            return []
        share = margin[inside] / (margin[inside] - margin[outside])
        return [points[inside] + share * (points[outside] - points[inside])]

    changes = np.flatnonzero(np.diff(margin >= 0, prepend=False, append=False))
    for start, stop in changes.reshape(-1, 2):
        part = np.vstack(
            [*crossing(start, start - 1), points[start:stop], *crossing(stop - 1, stop)]
        )
        if np.hypot(*np.diff(part, axis=0).T).sum() >= shortest:
            yield part
