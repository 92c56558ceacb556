"""The swath of a world that an export holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.errors import InputError
from flyby.terrain.route import FARTHEST_CURVE
from flyby.terrain.world import Heights, World


def check_first(first: int) -> None:
    if abs(first) > FARTHEST_CURVE:
        raise InputError(
            f"--first must be from {-FARTHEST_CURVE:,} to {FARTHEST_CURVE:,}, not {first!r:.40}."
        )


def height_range(low: float, high: float) -> str:
    return f"heights {low:.4f} to {high:.4f}"


@dataclass(frozen=True)
class Swath:
    """`curves` curves from curve `first` on, with the inter-curves between them."""

    world: World
    first: int
    curves: int
    progress: Callable[[], object] = lambda: None  # called once for each curve

    @property
    def rows(self) -> int:
        return SPACING * (self.curves - 1) + 1

    @property
    def name(self) -> str:
        terrains = (terrain for leg in self.world.route.legs for terrain in leg.terrains)
        return ", ".join(dict.fromkeys(terrain.name for terrain in terrains))

    @property
    def facts(self) -> dict[str, str]:
        """What a file says of its origin. All text: JSON readers would round a long seed."""
        return {
            "terrain": self.name,
            "seed": str(self.world.seed),
            "first_curve": str(self.first),
            "curves": str(self.curves),
        }

    def pieces(self) -> Iterator[tuple[slice, int, int]]:
        """A curve at a time: its rows in the export, its distance in the world, its row count."""
        for start in range(0, self.rows, SPACING):
            count = min(SPACING, self.rows - start)
            yield slice(start, start + count), self.first * SPACING + start, count
            self.progress()

    def ground(self) -> Heights:
        """(rows, 512): the heights, sea bed included."""
        ground = np.empty((self.rows, SAMPLES), np.float32)
        for place, distance, count in self.pieces():
            ground[place] = self.world.rows(distance, count)
        return ground
