"""What a person does, apart from any window library. Positions are pixels from the top left."""

from dataclasses import dataclass

from flyby.model.frame import Point

LEFT, RIGHT = "left", "right"


@dataclass(frozen=True)
class Key:
    """A key or a gamepad button, named as in the table of bindings."""

    name: str
    down: bool = True
    on_pad: bool = False


@dataclass(frozen=True)
class Drag:
    button: str
    at: Point
    by: Point
    began: Point | None = None  # where the button went down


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
class Button:
    button: str
    down: bool
    at: Point
    ctrl: bool = False


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Chord:
    """Keys that edit, such as "Delete" or "Ctrl+Z". Held, they repeat."""

    keys: str


@dataclass(frozen=True)
class Sticks:
    """A gamepad's sticks, from -1 to 1."""

    right: float = 0.0
    up: float = 0.0
    faster: float = 0.0


@dataclass(frozen=True)
class Layout:
    """The keyboard has changed."""

    letters: dict[str, str]  # that keys bear, by their names, where the two differ


@dataclass(frozen=True)
class Trouble:
    """A device that cannot be used, and the cure."""

    message: str


Motion = Drag | Click | Hover | Wheel
Touch = Button | Typed | Chord  # what only widgets need
Event = Key | Motion | Touch | Sticks | Layout | Trouble
