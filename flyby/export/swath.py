"""A swath: some curves of a world, with the inter-curves between them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.errors import InputError, shown
from flyby.export.area import Area
from flyby.ground.terrains.route import FARTHEST_CURVE
from flyby.ground.world import Heights


def check_first(first: int) -> None:
    if abs(first) > FARTHEST_CURVE:
        raise InputError(
            f"--first must be from {-FARTHEST_CURVE:,} to {FARTHEST_CURVE:,}, not {shown(first)}."
        )


@dataclass(frozen=True)
class Swath(Area):
    first: int  # curve
    curves: int

    @property
    def rows(self) -> int:
        return SPACING * (self.curves - 1) + 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, SAMPLES

    @property
    def facts(self) -> dict[str, str]:
        return super().facts | {"first_curve": str(self.first), "curves": str(self.curves)}

    def pieces(self) -> Iterator[tuple[slice, int, int]]:
        """A curve at a time: its rows in the export, its distance in the world, its row count."""
        for start in self.progress(range(0, self.rows, SPACING), "Growing"):
            count = min(SPACING, self.rows - start)
            yield slice(start, start + count), self.first * SPACING + start, count

    def runs(self) -> Iterator[Heights]:
        return (self.world.rows(distance, count) for _, distance, count in self.pieces())

    def ground(self) -> Heights:
        ground = np.empty(self.shape, np.float32)
        for place, distance, count in self.pieces():
            ground[place] = self.world.rows(distance, count)
        return ground
