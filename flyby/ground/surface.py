"""Heights anywhere, from the cache's exact tiles."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from flyby.base.constants import SAMPLES
from flyby.ground.cache import KEPT_PATCHES, TILE, Tiles, patch_of
from flyby.ground.grid import Floats, Heights, Ints
from flyby.ground.source import Patch


class Surface:
    """The ground, or the water above it. Arguments are taken on trust."""

    def __init__(self, tiles: Tiles) -> None:
        self._tiles, self._source, self._wraps = tiles, tiles.source, tiles.source.description.wraps
        self._last: tuple[int, int, Patch] | None = None  # the next is seldom far away

    def _square(self, across: int, along: int) -> Patch:
        """A tile, and the first samples of the next."""
        key = 0, across % (SAMPLES // TILE) if self._wraps else across, along
        ground, water, soil = patch_of(self._tiles, key)
        return Patch(ground[1:, 1:], water[1:, 1:], soil[1:, 1:])

    def _squares(self, columns: Floats, rows: Floats) -> Iterator[tuple[Ints, Patch, Ints, Ints]]:
        """Whole places a tile at a time: which they are, a patch, and their columns and rows in it.

        The patch also holds the next sample either way.
        """
        squares_x, i = np.divmod((columns % SAMPLES if self._wraps else columns).astype(int), TILE)
        squares_z, j = np.divmod(rows.astype(int), TILE)
        order = np.lexsort((squares_x, squares_z))
        changes = (np.diff(squares_x[order]) != 0) | (np.diff(squares_z[order]) != 0)
        groups = np.split(order, np.flatnonzero(changes) + 1) if len(order) else []
        for group in groups:
            square_x, square_z = squares_x.item(group[0]), squares_z.item(group[0])
            u, v = i[group], j[group]
            if len(groups) <= KEPT_PATCHES // 2:
                patch = self._square(square_x, square_z)
            else:  # too scattered to keep, so grow no more than is asked for
                west, near = int(u.min()), int(v.min())
                u, v = u - west, v - near
                x, distance = square_x * TILE + west, square_z * TILE + near
                patch = self._source.patch(x, distance, int(u.max()) + 2, int(v.max()) + 2)
            yield group, patch, u, v

    def soil(self, xs: Floats, distances: Floats, byte: int) -> NDArray[np.uint8]:
        """One byte of the soil at the nearest samples, for arrays of one shape."""
        soil = np.empty(xs.size, np.uint8)
        nearest = np.floor(xs + 0.5).ravel(), np.floor(distances + 0.5).ravel()
        for group, patch, u, v in self._squares(*nearest):
            soil[group] = patch.soil[v, u, byte]
        return soil.reshape(xs.shape)

    def rows(self, first: int, count: int) -> Heights:
        """The home lane's ground."""
        if count > TILE * KEPT_PATCHES // 32:  # more than is worth keeping
            return self._source.patch(0, first, SAMPLES, count).ground
        start, skip = divmod(first, TILE)
        squares = [
            [self._square(across, along)[0][:-1, :-1] for across in range(SAMPLES // TILE)]
            for along in range(start, (first + count - 1) // TILE + 1)
        ]
        return np.block(squares)[skip : skip + count].copy()

    def height(self, x: float, distance: float) -> float:
        column, row = math.floor(x), math.floor(distance)
        across, along = x - column, distance - row
        i, j, last = column % TILE, row % TILE, self._last
        if not last or last[0] != column - i or last[1] != row - j:
            last = self._last = column - i, row - j, self._square(column // TILE, row // TILE)
        ground, water = last[2].ground.item, last[2].water.item
        height = 0.0
        for line, weight in ((j, 1.0 - along), (j + 1, along)):
            left, west = ground(line, i), water(line, i)
            dry = left + across * (ground(line, i + 1) - left)
            wet = west + across * (water(line, i + 1) - west)
            height += weight * (wet if wet > dry else dry)
        return height

    def heights(self, xs: Floats, distances: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """`height` for arrays of one shape, and where that is the height of water."""
        columns, rows = np.floor(xs).ravel(), np.floor(distances).ravel()
        across, along = xs.ravel() - columns, distances.ravel() - rows
        corners = np.empty((2, 4, xs.size))
        for group, patch, u, v in self._squares(columns, rows):
            places = v + np.array([[0], [0], [1], [1]]), u + np.array([[0], [1], [0], [1]])
            corners[:, :, group] = patch.ground[places], patch.water[places]
        ground, water = corners[:, ::2] + across * (corners[:, 1::2] - corners[:, ::2])
        lines, under = np.maximum(ground, water), water > ground
        heights: Floats = (1.0 - along) * lines[0] + along * lines[1]
        return heights.reshape(xs.shape), (under[0] & (under[1] | (along == 0))).reshape(xs.shape)

    def highest(self, west: int, east: int, near: int, far: int) -> float:
        """The highest sample within these bounds, which are included."""
        highest = -math.inf
        for along in range(near // TILE, max(far - 1, near) // TILE + 1):
            rows = slice(max(near - along * TILE, 0), far - along * TILE + 1)
            for across in range(west // TILE, max(east - 1, west) // TILE + 1):
                ground, water, _ = self._square(across, along)
                part = rows, slice(max(west - across * TILE, 0), east - across * TILE + 1)
                highest = max(highest, float(np.maximum(ground[part], water[part]).max()))
        return highest
