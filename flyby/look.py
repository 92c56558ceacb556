"""The choices that decide how a landscape is drawn."""

import operator
from dataclasses import dataclass

from flyby.errors import InputError, choose

Size = tuple[int, int]  # width and height in pixels

WIREFRAME, INTERPOLATED, RAYTRACED = MODES = ("wireframe", "interpolated", "raytraced")
COMPARE = "compare"  # all three, side by side
TIMES = ("dawn", "noon", "dusk", "night")
FAST, FINE, AUTO = QUALITIES = ("fast", "fine", "auto")
DEFAULT_SIZE = (1280, 720)
LONGEST_SIDE = 8192


@dataclass(frozen=True)
class Look:
    """Names may be given in any letter case."""

    mode: str = RAYTRACED
    time_of_day: str = "noon"
    retro: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "mode", choose(self.mode, (*MODES, COMPARE), "mode"))
        object.__setattr__(self, "time_of_day", choose(self.time_of_day, TIMES, "time of day"))

    def overridden(self, mode: str | None, time_of_day: str | None, retro: bool | None) -> "Look":
        """This look, but for whatever is given."""
        retro = self.retro if retro is None else retro
        return Look(mode or self.mode, time_of_day or self.time_of_day, retro)


def check_size(size: Size) -> Size:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise InputError(f"a size is two whole numbers, not {size!r:.40}.") from None
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise InputError(
            f"bad size {width}x{height}: each side must be 1 to {LONGEST_SIDE} pixels."
        )
    return width, height
