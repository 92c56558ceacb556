"""What a person may say about a heightmap that its file does not."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from flyby.base.errors import InputError, shown, truth

FOOT = 0.3048  # metres
MOST_METRES = 1e6  # of any height, up or down
RANGES = {
    "spacing": (0.001, 100_000.0),
    "exaggerate": (0.01, 100.0),
    "detail": (0.0, 4.0),
    "unit": (0.0, 10_000.0),
    "sea": (-MOST_METRES, MOST_METRES),
}


def _number(name: str, value: Any, low: float, high: float) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and low <= value <= high:  # type: ignore[operator]
        return float(value)
    raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {shown(value)}.")


@dataclass(frozen=True)
class Options:
    """The keywords of `World.from_heightmap` that shape the ground."""

    spacing: float | None = None
    heights: tuple[float, float] | None = None
    feet: bool = False
    exaggerate: float = 1.0
    detail: float = 1.0
    sea: float | None = None
    unit: float = 0.0  # the fewest metres to a unit, for when more must be in view at once

    def __post_init__(self) -> None:
        for name, bounds in RANGES.items():
            value = getattr(self, name)
            if value is not None or name in ("exaggerate", "detail", "unit"):
                object.__setattr__(self, name, _number(name, value, *bounds))
        object.__setattr__(self, "feet", truth("feet", self.feet))
        if self.heights is not None:
            try:
                low, high = (_number("heights", n, -MOST_METRES, MOST_METRES) for n in self.heights)
            except (TypeError, ValueError):
                low = high = 0.0
            if not low < high:
                raise InputError(
                    "heights must be two numbers of metres, the lower first, such as 0,800:"
                    f" not {shown(self.heights)}."
                )
            object.__setattr__(self, "heights", (low, high))
