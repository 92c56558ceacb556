"""What a swath and a tile have in common: a rectangle of a world's ground."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from flyby.ground.world import Heights, World

# Goes through the steps of a stage of the work, which has a name.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def height_range(low: float, high: float) -> str:
    return f"heights {low:.4f} to {high:.4f}"


def bands(rows: int, columns: int) -> list[slice]:
    """Runs of rows short enough that working on one takes little memory."""
    count = max(2**18 // columns, 1)
    return [slice(first, min(first + count, rows)) for first in range(0, rows, count)]


@dataclass(frozen=True)
class Area(ABC):
    world: World
    progress: Progress = field(default=lambda steps, stage: steps, kw_only=True)

    @property
    def name(self) -> str:
        terrains = (terrain for leg in self.world.route.legs for terrain in leg.terrains)
        return ", ".join(dict.fromkeys(terrain.name for terrain in terrains))

    @property
    def facts(self) -> dict[str, str]:
        """What a file says of its origin. All text: JSON readers would round a long seed."""
        return {"terrain": self.name, "seed": str(self.world.seed)}

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""

    @abstractmethod
    def ground(self) -> Heights:
        """The heights, sea bed included, with the nearest row first."""

    def runs(self) -> Iterable[Heights]:
        """The same rows, some at a time."""
        ground = self.ground()
        return (ground[band] for band in bands(*self.shape))
