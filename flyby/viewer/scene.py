"""What every scene offers the session: take input, advance, and describe the frame."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace

from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.hud.sheet import Sheet
from flyby.model.frame import View
from flyby.model.hours import TIMES
from flyby.model.look import COMPARE, INTERPOLATED, RAYTRACED, WIREFRAME, Look
from flyby.model.moment import Call, Moment
from flyby.viewer.events import Motion


@dataclass(frozen=True)
class Journey:
    """A scene's request for another. The session makes it, so scenes need not know each other."""

    to: str
    seed: Seed
    site: int = 0
    through_hyperspace: bool = False


@dataclass
class SessionState:
    """What outlasts a scene, and what a scene tells the session."""

    look: Look = field(default_factory=Look)
    invert: bool = False
    rocket_radius: float | None = None
    size: Size = (1, 1)
    notice: str | None = None
    journey: Journey | None = None
    calls: list[Call] = field(default_factory=list)


class Scene(ABC):
    name: str  # as in the table of bindings
    paused = False

    def __init__(self, shared: SessionState) -> None:
        self.shared = shared

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def moment(self) -> Moment | None:
        """The flight, if this scene shows one."""
        return None

    @abstractmethod
    def act(self, action: str) -> None:
        """A bound key went down."""

    def release(self, action: str) -> None:  # noqa: B027  # most scenes have no held keys
        """A bound key came up."""

    @abstractmethod
    def move(self, motion: Motion) -> None: ...

    @abstractmethod
    def advance(self, seconds: float) -> None: ...

    @abstractmethod
    def describe(self, sheet: Sheet) -> View:
        """Writes the scene's HUD on the sheet, and returns what lies behind it."""


def restyled(look: Look, action: str) -> Look:
    """The look after a key. Neither Space nor B is ever dead."""
    match action:
        case "classic":
            return replace(look, mode=RAYTRACED if look.mode == WIREFRAME else WIREFRAME)
        case "wires":
            return replace(look, mode=RAYTRACED if look.mode == INTERPOLATED else INTERPOLATED)
        case "compare":
            return replace(look, mode=RAYTRACED if look.mode == COMPARE else COMPARE)
        case "time":
            return replace(look, time_of_day=TIMES[TIMES.index(look.time_of_day) - len(TIMES) + 1])
        case "retro":
            return replace(look, retro=not look.retro)
    return look
