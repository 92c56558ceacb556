"""Turns the mouse, keys and a gamepad into one stick."""

from flyby.base.size import Size
from flyby.model.frame import Point
from flyby.viewer.events import Sticks

FULL_DRAG = 0.25  # of the window, for full deflection
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def _clamp(value: float) -> float:
    return min(max(value, -1.0), 1.0)


class Stick:
    """A drag's deflection stays. Keys and a gamepad spring back, and end a drag's motion."""

    def __init__(self) -> None:
        self._dragged = (0.0, 0.0)
        self._held: set[str] = set()
        self.pad = Sticks()

    def drag(self, by: Point, size: Size) -> None:
        right, up = self._dragged
        self._dragged = (
            _clamp(right + by[0] / (FULL_DRAG * size[0])),
            _clamp(up - by[1] / (FULL_DRAG * size[1])),
        )

    def press(self, direction: str) -> None:
        self._held.add(direction)
        self._take_over(*DIRECTIONS[direction])

    def release(self, direction: str) -> None:
        self._held.discard(direction)

    def tilt(self, pad: Sticks) -> None:
        self.pad = pad
        self._take_over(pad.right, pad.up)

    def centre(self) -> None:
        self._dragged = (0.0, 0.0)

    @property
    def deflection(self) -> tuple[float, float]:
        pushes = [self._dragged, (self.pad.right, self.pad.up), *map(DIRECTIONS.get, self._held)]
        right, up = map(sum, zip(*pushes, strict=True))
        return _clamp(right), _clamp(up)

    def _take_over(self, right: float, up: float) -> None:
        self._dragged = (0.0 if right else self._dragged[0], 0.0 if up else self._dragged[1])
