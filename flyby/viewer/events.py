"""What a person does, apart from any window library. Positions are pixels from the top left."""

from dataclasses import dataclass

from flyby.model.frame import Point

LEFT, RIGHT = "left", "right"


@dataclass(frozen=True)
class Key:
    """A key or a gamepad button, named as in the table of bindings."""

    name: str
    down: bool = True


@dataclass(frozen=True)
class Drag:
    button: str
    at: Point
    by: Point


@dataclass(frozen=True)
class Click:
    """The left button, pressed and released in one place."""

    at: Point


@dataclass(frozen=True)
class Hover:
    at: Point


@dataclass(frozen=True)
class Wheel:
    steps: float  # positive is away from the hand
    at: Point


@dataclass(frozen=True)
class Sticks:
    """A gamepad's sticks, from -1 to 1."""

    right: float = 0.0
    up: float = 0.0
    faster: float = 0.0


Motion = Drag | Click | Hover | Wheel | Sticks
Event = Key | Motion
