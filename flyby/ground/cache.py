"""Heights anywhere, from squares of exact ground that are kept for the next question."""

import math
from functools import lru_cache, partial

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.ground.fractal.land import Land
from flyby.ground.grid import Floats, Heights

_SIDE = 64  # of a square, which also holds the first samples of the next
_KEPT = 512


def _grow_square(land: Land, across: int, along: int) -> tuple[Heights, float]:
    ground = land.ground(across * _SIDE, along * _SIDE, _SIDE + 1, _SIDE + 1)
    return ground, float(ground.max())


class HeightCache:
    """The ground, or the water above it. Arguments are taken on trust."""

    def __init__(self, land: Land, wraps: bool) -> None:
        self._land, self._wraps = land, wraps
        self._kept = lru_cache(_KEPT)(partial(_grow_square, land))

    def _square(self, across: int, along: int) -> tuple[Heights, float]:
        return self._kept(across % (SAMPLES // _SIDE) if self._wraps else across, along)

    def height(self, x: float, distance: float) -> float:
        column, row = math.floor(x), math.floor(distance)
        across, along = x - column, distance - row
        ground, _ = self._square(column // _SIDE, row // _SIDE)
        i, j = column % _SIDE, row % _SIDE
        height = 0.0
        for line, weight in ((j, 1.0 - along), (j + 1, along)):
            left, right = ground.item(line, i), ground.item(line, i + 1)
            height += weight * max(left + across * (right - left), 0.0)
        return height

    def heights(self, xs: Floats, distances: Floats) -> Floats:
        """`height` for arrays of one shape."""
        if not xs.size:
            return np.zeros(xs.shape)
        columns, rows = np.floor(xs).ravel(), np.floor(distances).ravel()
        across, along = xs.ravel() - columns, distances.ravel() - rows
        squares_x, i = np.divmod((columns % SAMPLES if self._wraps else columns).astype(int), _SIDE)
        squares_z, j = np.divmod(rows.astype(int), _SIDE)
        order = np.lexsort((squares_x, squares_z))
        changes = (np.diff(squares_x[order]) != 0) | (np.diff(squares_z[order]) != 0)
        groups = np.split(order, np.flatnonzero(changes) + 1)
        corners = np.empty((4, xs.size))
        for group in groups:
            square_x, square_z = squares_x.item(group[0]), squares_z.item(group[0])
            u, v = i[group], j[group]
            if len(groups) <= _KEPT // 2:
                ground, _ = self._square(square_x, square_z)
            else:  # too scattered to keep, so grow no more than is asked for
                west, near = int(u.min()), int(v.min())
                u, v = u - west, v - near
                x, distance = square_x * _SIDE + west, square_z * _SIDE + near
                ground = self._land.ground(x, distance, int(u.max()) + 2, int(v.max()) + 2)
            corners[:, group] = (
                ground[v, u],
                ground[v, u + 1],
                ground[v + 1, u],
                ground[v + 1, u + 1],
            )
        lines = np.maximum(corners[::2] + across * (corners[1::2] - corners[::2]), 0.0)
        heights: Floats = (1.0 - along) * lines[0] + along * lines[1]
        return heights.reshape(xs.shape)

    def highest(self, west: int, east: int, near: int, far: int) -> float:
        """The highest sample within these bounds, which are included."""
        highest = 0.0
        for along in range(near // _SIDE, max(far - 1, near) // _SIDE + 1):
            rows = slice(max(near - along * _SIDE, 0), far - along * _SIDE + 1)
            for across in range(west // _SIDE, max(east - 1, west) // _SIDE + 1):
                ground, peak = self._square(across, along)
                if peak > highest:
                    columns = slice(max(west - across * _SIDE, 0), east - across * _SIDE + 1)
                    highest = max(highest, float(ground[rows, columns].max()))
        return highest
