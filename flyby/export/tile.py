"""A tile: a square of open land, for a game engine."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from flyby.export.area import Area
from flyby.ground.exported import STAMP
from flyby.ground.source import Patch
from flyby.ground.world import Heights

_GROWN = 1027  # the side of the most that is grown in one go: a tile of 1025 with its border
_WORKED = 512  # and of the most that is painted


@dataclass(frozen=True)
class Tile(Area):
    """Sample [j, i] lies at `x + i * step`, `distance + j * step`."""

    x: int
    distance: int
    size: int
    step: int = 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.size, self.size

    @property
    def width(self) -> int:
        """From the first sample to the last, which is the next tile's first."""
        return (self.size - 1) * self.step

    @property
    def facts(self) -> dict[str, str]:
        # The route too, since a terrain file may change its colours and keep its name.
        ground = zlib.crc32(self._bordered.data, zlib.crc32(ascii(self.world.route).encode()))
        place = {"tile": self.size, "corner": f"{self.x},{self.distance}", "step": self.step}
        own = {key: str(value) for key, value in place.items()} | {"ground": f"{ground:08x}"}
        return STAMP | super().facts | own

    def ground(self) -> Heights:
        return self._bordered[1:-1, 1:-1]

    def patches(self, stage: str) -> Iterator[tuple[slice, slice, Patch]]:
        """Rows and columns of the tile, and their patch with one more sample on every side.

        They are grown again: to keep water and soil would take three times the memory.
        """
        side = _even_side(self.size, _WORKED)
        for row, column in self.progress(_corners(self.size, side), stage):
            corner = self.place(row - 1, column - 1)
            around = self.world.source.patch(*corner, side + 2, side + 2, self.step)
            yield slice(row, row + side), slice(column, column + side), around

    def place(self, row: int, column: int) -> tuple[int, int]:
        """A sample's `x` and distance."""
        return self.x + column * self.step, self.distance + row * self.step

    @cached_property
    def _bordered(self) -> Heights:
        """With a sample more all round, so that neighbours' slopes agree where they meet."""
        size = self.size + 2
        ground, side = np.empty((size, size), np.float32), _even_side(size, _GROWN)
        for row, column in self.progress(_corners(size, side), "Growing"):
            square = self.world.tile(*self.place(row - 1, column - 1), side, self.step)
            ground[row : row + side, column : column + side] = square
        return ground


def _even_side(size: int, most: int) -> int:
    return math.ceil(size / math.ceil(size / most))


def _corners(size: int, side: int) -> list[tuple[int, ...]]:
    """Of squares that cover a larger one. The last in a line overlaps the one before a little."""
    return list(product([min(start, size - side) for start in range(0, size, side)], repeat=2))
