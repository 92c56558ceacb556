"""The accessible surface as something to run into. Points of the plane are complex numbers."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from flyby.planet.outline import Points

SKIN = 1e-7  # a point is stopped this far short of an edge, so that rounding cannot let it in

_CELL = 0.02
_Edge = tuple[complex, complex, float]  # its start, what turns it onto the x axis, its length


class Surface:
    def __init__(self, rings: Sequence[Points]) -> None:
        corners = [ring[:, 0] + 1j * ring[:, 1] for ring in rings]
        self._corners = np.concatenate(corners)
        self.top = float(np.abs(self._corners).max())
        self._edges: defaultdict[tuple[int, int], list[_Edge]] = defaultdict(list)
        for ring in corners:
            for start, end in zip(ring.tolist(), np.roll(ring, -1).tolist(), strict=True):
                if length := abs(end - start):
                    for cell in _cells(start, end):
                        self._edges[cell].append((start, length / (end - start), length))

    def clearance(self, point: complex) -> float:
        """The distance to the nearest corner."""
        return float(np.abs(self._corners - point).min())

    def hit(self, start: complex, end: complex) -> tuple[float, complex] | None:
        """The share of a straight move that is free, and the normal of the edge that ends it."""
        first = None
        for cell in _cells(start, end):
            for corner, onto_x, length in self._edges.get(cell, ()):
                # Rings run anticlockwise, so the air is below an edge that lies along x.
                before, after = (start - corner) * onto_x, (end - corner) * onto_x
                if after.imag <= -SKIN / 2 or before.imag > 0 or after.imag <= before.imag:
                    continue
                rise = after.imag - before.imag
                along = before.real + (after.real - before.real) * min(-before.imag / rise, 1.0)
                share = max((-SKIN - before.imag) / rise, 0.0)
                if -SKIN <= along <= length + SKIN and (first is None or share < first[0]):
                    first = share, -1j / onto_x
        return first


def _cells(a: complex, b: complex) -> Iterator[tuple[int, int]]:
    def span(one: float, other: float) -> range:
        low, high = min(one, other) - SKIN, max(one, other) + SKIN
        return range(math.floor(low / _CELL), math.floor(high / _CELL) + 1)

    return product(span(a.real, b.real), span(a.imag, b.imag))
