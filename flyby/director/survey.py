"""A square of ground, coarse enough to try thousands of cameras or tracks on."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from flyby.director.spline import Floats
from flyby.ground.grid import Ints
from flyby.ground.source import Source

Flags = NDArray[np.bool_]


class Survey:
    """[j, i] of its arrays lies at `xs[i]`, `distances[j]`. Beyond its edge, the edge goes on."""

    def __init__(
        self,
        source: Source,
        x: float,
        distance: float,
        reach: float,
        step: int,
        exact: bool = False,
    ) -> None:
        self.step, side = step, 2 * math.ceil(reach / step) + 1
        left, near = (step * (round(at / step) - side // 2) for at in (x, distance))
        self.xs, self.distances = (first + step * np.arange(side * 1.0) for first in (left, near))
        patch = source.patch(left, near, side, side, step, smooth=not exact)
        self.heights: Floats = patch.surface.astype(float)
        self.wetness: Flags = patch.water >= patch.ground

    def nearest(self, x: ArrayLike, distance: ArrayLike) -> tuple[Ints, Ints]:
        """Rows and columns."""
        column, row = (
            np.clip((np.asarray(at) - line[0]) / self.step + 0.5, 0, len(line) - 1).astype(int)
            for at, line in ((x, self.xs), (distance, self.distances))
        )
        return row, column

    def between(self, values: Floats, x: Floats, distance: Floats) -> Floats:
        """Bilinear, in an array that has a value for each sample."""
        (right, column), (ahead, row) = (
            np.modf(((at - line[0]) / self.step).clip(0.0, len(line) - 1.001))
            for at, line in ((x, self.xs), (distance, self.distances))
        )
        j, i = row.astype(int), column.astype(int)
        near, far = (values[k, i] + right * (values[k, i + 1] - values[k, i]) for k in (j, j + 1))
        mixed: Floats = near + ahead * (far - near)
        return mixed

    def height(self, x: ArrayLike, distance: ArrayLike) -> Floats:
        heights: Floats = self.heights[self.nearest(x, distance)]
        return heights

    def wet(self, x: ArrayLike, distance: ArrayLike) -> Flags:
        wet: Flags = self.wetness[self.nearest(x, distance)]
        return wet


def around(values: NDArray[Any], samples: int, gather: Callable[..., Any]) -> Floats:
    """The `np.max`, `np.min` or `np.mean` of a square round each sample."""
    gathered: Floats = values.astype(float)
    for _ in range(2):
        padded = np.pad(gathered, ((samples, samples), (0, 0)), "edge")
        windows = sliding_window_view(padded, len(gathered), axis=0)
        gathered = gather(windows, axis=0)
    return gathered


def charted(source: Source, x: ArrayLike, distance: ArrayLike, margin: float = 0.0) -> Flags:
    """Whether places lie on real ground's data. Endless land is charted everywhere."""
    left, near, right, far = source.extent or (-math.inf, -math.inf, math.inf, math.inf)
    x, distance = np.asarray(x), np.asarray(distance)
    beyond = np.maximum(
        np.maximum(left - x, x - right), np.maximum(near - distance, distance - far)
    )
    inside: Flags = beyond <= margin
    return inside
