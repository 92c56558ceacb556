"""Turns the mouse, keys and a gamepad into one stick."""

from flyby.base.size import Size
from flyby.model.frame import Point
from flyby.model.handling import clamp

FULL_DRAG = 0.25  # of the window, for full deflection


class Stick:
    """A drag's deflection stays. Keys and a gamepad spring back, and end a drag's motion."""

    def __init__(self) -> None:
        self._right = self._up = 0.0

    def drag(self, by: Point, size: Size) -> None:
        self._right = clamp(self._right + by[0] / (FULL_DRAG * size[0]))
        self._up = clamp(self._up - by[1] / (FULL_DRAG * size[1]))

    def centre(self) -> None:
        self._right = self._up = 0.0

    def with_push(self, right: float, up: float) -> tuple[float, float]:
        """The deflection while keys or a gamepad push this far."""
        self._right, self._up = 0.0 if right else self._right, 0.0 if up else self._up
        return clamp(self._right + right), clamp(self._up + up)
