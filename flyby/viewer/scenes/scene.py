"""What every scene offers the session: take input, advance, and describe the frame."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import TypeVar

from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.flight.flight import Ready
from flyby.ground.terrains.kind import Terrain
from flyby.hud.sheet import Sheet
from flyby.model.frame import View
from flyby.model.look import FINE, Look
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot
from flyby.planet.logbook import Logbook
from flyby.viewer.input.events import Motion, Sticks, Touch
from flyby.viewer.scenes.weather_control import WeatherControl

_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Journey:
    """A scene's request for another. The session makes it, so scenes need not know each other."""

    to: str
    seed: Seed
    site: int | None = None
    through_hyperspace: bool = False
    scene: "Scene | None" = None  # the one to go to; or for the lab, the one to come back to
    detour: bool = False  # so a recording goes on afterwards
    from_rocket: bool = False


@dataclass
class SessionState:
    """What outlasts a scene, and what a scene tells the session."""

    look: Look = field(default_factory=Look)
    invert: bool = False
    rocket_radius: float | None = None
    wraps: bool = False
    quality: str = FINE  # of the lab's still pictures
    lab: "Scene | None" = None  # as it was left
    size: Size = (1, 1)
    held: dict[tuple[str, bool], str] = field(default_factory=dict)  # actions, by key and device
    pad: Sticks = field(default_factory=Sticks)
    letters: dict[str, str] = field(default_factory=dict)  # as in a Layout
    notice: str | None = None
    reports: list[str] = field(default_factory=list)  # notices for the terminal too
    journey: Journey | None = None
    calls: list[Call] = field(default_factory=list)
    weather_control: WeatherControl = field(default_factory=WeatherControl)
    logbook: Logbook = field(default_factory=Logbook)
    terrain: str | None = None  # the user's own, as given to --terrain, in place of any planet's
    left: dict[Seed, Shot] = field(default_factory=dict)  # where each planet was left for orbit
    # The window sets these, so as never to wait. Without one, all is done on the spot.
    is_ready: Ready = lambda shot: True
    background: Executor | None = None
    starting: bool = False  # the picture is a stand-in, while the real one is compiled

    def land_of(self, seed: Seed) -> Terrain | None:
        """The ground that was last flown on a planet."""
        shot = self.left.get(seed)
        return shot.world.terrain_at(shot.camera.distance) if shot else None

    def begin(self, job: Callable[[], _Made]) -> Future[_Made]:
        """In the background, if there is one."""
        if self.background:
            return self.background.submit(job)
        done: Future[_Made] = Future()
        done.set_result(job())
        return done

    def axis(self, less: str, more: str) -> int:
        """-1, 0 or 1, by which of two opposite actions have a key held down."""
        return (more in self.held.values()) - (less in self.held.values())

    def letter(self, key: str) -> str:
        return self.letters.get(key, key)


class Scene(ABC):
    name: str  # as in the table of bindings
    paused = False
    spells = False  # so the keyboard's letters are text, and it gives its own hints

    def __init__(self, shared: SessionState) -> None:
        self.shared = shared

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def moment(self) -> Moment | None:
        """The flight, if this scene shows one."""
        return None

    @property
    def thrust(self) -> float:
        """Of a rocket's engine, from 0 to 1."""
        return 0.0

    @property
    def retro(self) -> bool:
        return False

    @property
    def bare(self) -> bool:
        """Whether it wants neither a HUD nor a pointer just now."""
        return False

    @property
    def typing(self) -> bool:
        """Whether keys are text just now, and not controls."""
        return False

    def touch(self, touch: Touch) -> None:  # noqa: B027
        """Input for widgets."""

    def leave(self) -> str | None:
        """Keeps what would be lost with the window, and says where."""
        return None

    @abstractmethod
    def act(self, action: str) -> None:
        """A bound key went down."""

    @abstractmethod
    def move(self, motion: Motion) -> None: ...

    @abstractmethod
    def advance(self, seconds: float) -> None: ...

    @abstractmethod
    def describe(self, sheet: Sheet) -> View:
        """Writes the scene's HUD on the sheet, and returns what lies behind it."""
