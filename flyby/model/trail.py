"""A track as it lies on a world, and how much of it a picture shows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.ground.grid import Floats
from flyby.model.units import METRIC


class Sign(NamedTuple):
    """A waypoint, at one time that the trail passes it."""

    name: str
    along: float
    place: tuple[float, float, float]


@dataclass(frozen=True, eq=False, repr=False)
class Trail:
    """The arrays have a row for each point, and the points lie close together."""

    name: str
    along: Floats  # units from the start on the map, gaps included; it always rises
    places: Floats  # x, altitude and distance
    floors: Floats  # the altitude of the surface below
    drawn: NDArray[np.bool_]  # the way to the next point, which in a gap is not
    figures: Floats  # metres: the distance, the climb and the height
    times: Floats | None
    signs: tuple[Sign, ...]
    flown: bool

    @property
    def length(self) -> float:
        return float(self.along[-1])

    def read(self, values: Floats, along: float) -> Floats:
        """One of the arrays, between its rows."""
        after = min(max(int(self.along.searchsorted(along)), 1), len(self.along) - 1)
        start, end = self.along[after - 1 : after + 1]
        share = min(max((along - start) / (end - start), 0.0), 1.0)
        found: Floats = values[after - 1] + share * (values[after] - values[after - 1])
        return found


@dataclass(frozen=True)
class Trace:
    """A trail, drawn as far as its marker."""

    trail: Trail
    along: float
    preview: float = 0.0  # from 0 to 1: how boldly the way still to go is shown


@dataclass(frozen=True)
class Caption:
    """What a track's overlay needs, besides the trace."""

    units: str = METRIC
    signs: tuple[tuple[Sign, float], ...] = ()  # those that show, and how strongly
    counted: float = 0.0  # how far along the figures are read
    credit: str = ""  # for the ground
    credit_shown: float = 0.0
