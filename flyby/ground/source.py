"""What a source of ground must give. Whatever draws, flies or exports ground knows only this."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from flyby.ground.description import Description
from flyby.ground.grid import Heights

SOIL = 4  # bytes to a sample

Extent = tuple[float, float, float, float]  # left, near, right and far


class Patch(NamedTuple):
    """A rectangle of samples. [j, i] lies at `x + i * step`, `distance + j * step`.

    Any of the arrays may be a read-only broadcast of one value.
    """

    ground: Heights  # the beds of seas, lakes and rivers included
    # The water's surface, which is finite everywhere. A place is wet where this is above the
    # ground. It runs on level under a bank for two samples, so the shore is where the two cross.
    water: Heights
    soil: NDArray[np.uint8]  # (length, width, SOIL): whatever else the source's own paint needs

    @property
    def surface(self) -> Heights:
        """What is drawn and flown over."""
        return np.maximum(self.ground, self.water)


class Source(Protocol):
    """A pure function of its description and a place. Any thread may ask, and is trusted."""

    description: Description
    bounds: tuple[float, float]  # the lowest and the highest surface, roughly
    extent: Extent | None  # of the data, or None if the land is the same everywhere

    def patch(
        self, x: int, distance: int, width: int, length: int, step: int = 1, *, smooth: bool = False
    ) -> Patch:
        """The ground itself or, if `smooth`, without what is finer than about two steps.

        A value depends only on its place, the step and `smooth`.
        """

    def paint(self, patch: Patch, x: int, distance: int, step: int) -> Heights:
        """(2, length, width, 4): linear RGB and grain; the shares of rock, soil, woods and snow.

        `patch` has one more sample on every side than is painted, and `x` and `distance` name the
        first that is painted.
        """

    def valley(self, distance: float) -> float:
        """The `x` of the course, a smooth line through low ground."""

    def outside(self, x: float, distance: float) -> float:
        """How far a place lies beyond the lane of ground that goes with the course."""

    def datum(self, distance: float) -> float:
        """The altitude from which a terrain's ceiling counts, on the course."""

    def focus(self, start: float) -> tuple[float, float]:
        """The `x` and distance round which to look for sights, for a flight from `start`."""


def at_sea_level(ground: Heights) -> Patch:
    """Ground whose only water lies at height 0."""
    water = np.broadcast_to(np.float32(0.0), ground.shape)
    return Patch(ground, water, np.broadcast_to(np.uint8(0), (*ground.shape, SOIL)))
