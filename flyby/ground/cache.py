"""Heights anywhere, from squares of exact ground that are kept for the next question."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.base.constants import SAMPLES
from flyby.ground.grid import Floats, Heights
from flyby.ground.source import Source

_SIDE = 64  # of a square, which also holds the first samples of the next
_KEPT = 512


class _Square(NamedTuple):
    ground: Heights
    water: Heights
    peak: float


def _grow_square(source: Source, across: int, along: int) -> _Square:
    patch = source.patch(across * _SIDE, along * _SIDE, _SIDE + 1, _SIDE + 1)
    return _Square(patch.ground, patch.water, float(patch.surface.max()))


class HeightCache:
    """The ground, or the water above it. Arguments are taken on trust."""

    def __init__(self, source: Source) -> None:
        self._source, self._wraps = source, source.description.wraps
        self._kept = lru_cache(_KEPT)(partial(_grow_square, source))

    def _square(self, across: int, along: int) -> _Square:
        return self._kept(across % (SAMPLES // _SIDE) if self._wraps else across, along)

    def height(self, x: float, distance: float) -> float:
        column, row = math.floor(x), math.floor(distance)
        across, along = x - column, distance - row
        ground, water, _ = self._square(column // _SIDE, row // _SIDE)
        i, j = column % _SIDE, row % _SIDE
        height = 0.0
        for line, weight in ((j, 1.0 - along), (j + 1, along)):
            left, right = ground.item(line, i), ground.item(line, i + 1)
            west, east = water.item(line, i), water.item(line, i + 1)
            height += weight * max(left + across * (right - left), west + across * (east - west))
        return height

    def heights(self, xs: Floats, distances: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """`height` for arrays of one shape, and where that is the height of water."""
        if not xs.size:
            return np.zeros(xs.shape), np.zeros(xs.shape, bool)
        columns, rows = np.floor(xs).ravel(), np.floor(distances).ravel()
        across, along = xs.ravel() - columns, distances.ravel() - rows
        squares_x, i = np.divmod((columns % SAMPLES if self._wraps else columns).astype(int), _SIDE)
        squares_z, j = np.divmod(rows.astype(int), _SIDE)
        order = np.lexsort((squares_x, squares_z))
        changes = (np.diff(squares_x[order]) != 0) | (np.diff(squares_z[order]) != 0)
        groups = np.split(order, np.flatnonzero(changes) + 1)
        corners = np.empty((2, 4, xs.size))
        for group in groups:
            square_x, square_z = squares_x.item(group[0]), squares_z.item(group[0])
            u, v = i[group], j[group]
            if len(groups) <= _KEPT // 2:
                layers = self._square(square_x, square_z)[:2]
            else:  # too scattered to keep, so grow no more than is asked for
                west, near = int(u.min()), int(v.min())
                u, v = u - west, v - near
                x, distance = square_x * _SIDE + west, square_z * _SIDE + near
                layers = self._source.patch(x, distance, int(u.max()) + 2, int(v.max()) + 2)[:2]
            places = v + np.array([[0], [0], [1], [1]]), u + np.array([[0], [1], [0], [1]])
            corners[:, :, group] = layers[0][places], layers[1][places]
        ground, water = corners[:, ::2] + across * (corners[:, 1::2] - corners[:, ::2])
        lines, under = np.maximum(ground, water), water > ground
        heights: Floats = (1.0 - along) * lines[0] + along * lines[1]
        return heights.reshape(xs.shape), (under[0] & (under[1] | (along == 0))).reshape(xs.shape)

    def highest(self, west: int, east: int, near: int, far: int) -> float:
        """The highest sample within these bounds, which are included."""
        highest = -math.inf
        for along in range(near // _SIDE, max(far - 1, near) // _SIDE + 1):
            rows = slice(max(near - along * _SIDE, 0), far - along * _SIDE + 1)
            for across in range(west // _SIDE, max(east - 1, west) // _SIDE + 1):
                ground, water, peak = self._square(across, along)
                if peak > highest:
                    part = rows, slice(max(west - across * _SIDE, 0), east - across * _SIDE + 1)
                    highest = max(highest, float(np.maximum(ground[part], water[part]).max()))
        return highest
