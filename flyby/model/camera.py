"""Where the picture is taken from."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real

from flyby.base.errors import InputError

FOV = 70.0
FOV_RANGE = (5.0, 120.0)
VIEW_FIGURES = ("x", "altitude", "distance", "yaw", "pitch", "bank", "fov")  # as --view has them
_LIMITS = {
    "x": (-1e13, 1e13),
    "altitude": (-1e5, 1e5),
    "distance": (-1e13, 1e13),
    "bank": (-1e9, 1e9),
    "pitch": (-90.0, 90.0),
    "yaw": (-1e9, 1e9),
    "fov": FOV_RANGE,
}


def check_number(name: str, value: object, low: float, high: float) -> float:
    """The value as a float, or an error that says what is allowed. NaN is in no range."""
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            if low <= float(value) <= high:
                return float(value)
    raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value!r:.40}.")


@dataclass(frozen=True)
class Camera:
    """A position in world units, turned by yaw, then pitch, then bank. Angles are in degrees."""

    x: float = 256.0
    altitude: float = 90.0
    distance: float = 0.0
    bank: float = 0.0  # positive dips the right wing
    pitch: float = 0.0  # positive looks up
    yaw: float = 0.0  # positive looks right of +distance
    fov: float = FOV  # across the picture's longer side

    def __post_init__(self) -> None:
        for name, (low, high) in _LIMITS.items():
            value = getattr(self, name)
            if type(value) is not float or not low <= value <= high:
                object.__setattr__(self, name, check_number(name, value, low, high))

    def looking_at(self, x: float, altitude: float, distance: float) -> "Camera":
        """A camera at the same place, with that point in the middle of its picture.

        It keeps its bank and field of view, and its yaw if the point is straight up or down.
        """
        right = check_number("x", x, *_LIMITS["x"]) - self.x
        up = check_number("altitude", altitude, *_LIMITS["altitude"]) - self.altitude
        ahead = check_number("distance", distance, *_LIMITS["distance"]) - self.distance
        level = math.hypot(right, ahead)
        if not (level or up):
            raise InputError("a camera cannot look at its own place. Give another point.")
        yaw = math.degrees(math.atan2(right, ahead)) if level else self.yaw
        return replace(self, pitch=math.degrees(math.atan2(up, level)), yaw=yaw)
