"""Which tiles a view needs."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from flyby.base.size import Size
from flyby.ground.cache import TILE, Key
from flyby.ground.grid import Ints
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.lens import Lens
from flyby.render.clipmap.rings import tiles_in_view
from flyby.render.clipmap.tiles import COARSEST

FARTHEST = 12_000.0  # that ground is drawn
_LARGE_FROM = 700  # pixels along a picture's longer side
_ZOOM_FROM = math.tan(math.radians(25.0))  # of half the field of view
SLACK, _SWING = 12.0, 0.05  # samples and radians, of a sector that serves several frames
_WIDEST_SLACK = 2.0  # radians; a wider sector with slack would not fit into a ring
_MOST_ZOOM = 1.8  # a narrow sector may lie right across a ring, and not just from its middle


class Grade(NamedTuple):
    """How much ground is kept, for a size of picture."""

    side: int  # of a ring, in samples
    levels: int

    @property
    def across(self) -> int:
        return self.side // TILE

    @property
    def lap(self) -> int:
        """The distance after which every level's ring has come round, and the next one's."""
        return self.side << self.levels

    def slots(self, tiles: Ints) -> Ints:
        """Numbers the tiles' places in the rings."""
        slots: Ints = (tiles & self.across - 1) @ (0, 1, self.across) + tiles[:, 0] * self.across**2
        return slots


LARGE, SMALL = Grade(1024, 6), Grade(512, 7)


def grade_for(size: Size) -> Grade:
    return LARGE if max(size) >= _LARGE_FROM else SMALL


@dataclass(frozen=True)
class Sector:
    """The ground between two headings from a place. Tiles are rows of level, column and row."""

    grade: Grade
    x: float
    z: float
    headings: tuple[float, float]
    reach: float
    zoom: float = 1.0  # how much farther than usual each level reaches
    slack: float = 0.0  # samples beyond that, whose tiles it has too

    @property
    def heading(self) -> float:
        return (self.headings[0] + self.headings[1]) / 2

    @property
    def sharp_reach(self) -> float:
        return self.zoom * ((self.grade.side - TILE) / 2 - 4)

    @property
    def shape_reach(self) -> float:
        """Less, because the mesh overshoots it by the diagonal of a square of 32."""
        return self.sharp_reach - 46

    @cached_property
    def levels(self) -> int:
        """Those that are used within the reach."""
        beyond = max(2.0 * self.reach / self.shape_reach, 0.5)
        return min(math.floor(math.log2(beyond)) + 2, self.grade.levels)

    @cached_property
    def with_ancestors(self) -> Ints:
        """The tiles, and then those of the coarser levels, which cast the longest shadows."""
        view = self.sharp_reach + self.slack, self.reach + self.slack, *self.headings
        return tiles_in_view(self.x, self.z, self.levels, COARSEST + 1, *view)

    @cached_property
    def tiles(self) -> Ints:
        found = self.with_ancestors
        return found[: found[:, 0].searchsorted(self.levels)]

    @property
    def underfoot(self) -> Ints:
        return tiles_in_view(self.x, self.z, 1, 1, 0.0, 0.0, -math.pi, math.pi)

    def with_slack(self) -> "Sector":
        """One that `covers` the next few frames of a flight too, if the rings have room for it."""
        left, right = self.headings
        if right - left > _WIDEST_SLACK or self.zoom > 1.0:
            return self
        return replace(self, headings=(left - _SWING, right + _SWING), slack=SLACK)

    def covers(self, other: "Sector") -> bool:
        (left, right), (first, last) = self.headings, other.headings
        x, z = other.x - self.x, other.z - self.z
        return (
            (self.grade, self.reach, self.zoom) == (other.grade, other.reach, other.zoom)
            and left <= first <= last <= right
            and math.hypot(x, z) <= self.slack
            and (x == z == 0.0 or (math.atan2(x, z) - left) % math.tau <= right - left)
        )


def place_of(world: World, camera: Camera) -> tuple[float, float]:
    """The camera's x and distance. A world that repeats is drawn from its first lap."""
    period = world.description.period
    return camera.x, camera.distance % period if period else camera.distance


def zoom_of(lens: Lens) -> float:
    """A long lens gets finer ground, as far as its sector still fits into the rings."""
    left, right = lens.azimuths
    width = max(2.0 * math.sin(min(right - left, math.pi) / 2.0), 1.0)
    return max(min(_ZOOM_FROM * 2.0 * lens.focal / max(lens.size), _MOST_ZOOM / width), 1.0)


def keys_of(tiles: Ints) -> list[Key]:
    return list(map(tuple, tiles.tolist()))
