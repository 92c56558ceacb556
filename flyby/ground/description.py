"""What makes one ground differ from another. Equal descriptions give equal ground."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.constants import SPACING
from flyby.base.seeds import Seed
from flyby.ground.terrains.route import Route, parting_curve

if TYPE_CHECKING:
    from flyby.ground.heightmap.heightmap import Heightmap


@dataclass(frozen=True, slots=True)
class Description:
    """All that a recording stores of its ground. `world_of` makes the world again."""

    seed: Seed
    route: Route
    wraps: bool
    heightmap: "Heightmap | None" = None  # or fractal land

    @property
    def period(self) -> int:
        """The distance after which the ground repeats, or 0 for never."""
        return (self.route.period or 0) * SPACING

    @property
    def files(self) -> list[Path]:
        """Those that it was read from, which nothing must write over."""
        stored = (*self.heightmap.files, self.heightmap.image_file) if self.heightmap else ()
        return [file.path for file in stored if file]

    def parting(self, other: "Description") -> float:
        """The first distance at which two grounds may differ: -inf for all, inf for none."""
        if self.heightmap or other.heightmap:  # which one terrain paints all over
            return math.inf if self == other else -math.inf
        if (self.seed, self.wraps) != (other.seed, other.wraps):
            return -math.inf
        return parting_curve(self.route, other.route) * SPACING
