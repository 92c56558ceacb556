"""One instant of a flight. Flying makes these; the cockpit, the speaker and recordings use them."""

from dataclasses import dataclass
from typing import Protocol

from flyby.model.handling import CRUISE
from flyby.model.shot import Shot
from flyby.model.trail import Caption

APPROACH, CANYON, SETTLING, LANDED, CAUGHT, CRASHED = PHASES = (
    "approach", "canyon", "settling", "landed", "caught", "crashed"
)  # fmt: skip
BEACON_RADIUS = 12.0

Place = tuple[float, float, float]  # x, altitude and distance


@dataclass(frozen=True)
class Progress:
    """How a landing stands."""

    phase: str = APPROACH
    aside: float = 0.0  # how far to the right the canyon's mouth lies
    remaining: float = 0.0  # the distance to its mouth or, once inside, to its end
    detection: float = 0.0  # 0 to 1; the Oorxx is caught at 1
    seconds: float = 0.0
    scrapes: int = 0
    misses: int = 0  # of the funnel
    race: str = ""  # that greets the pilot, once it has begun to
    greeting: tuple[str, ...] = ()  # the symbols that it has said so far, of its latest sentence
    hull: float | None = None  # 0 to 1; the first release's recordings have none
    beacon: Place | None = None  # the next one


@dataclass(frozen=True)
class Call:
    """Something heard once."""

    voice: str  # "ship", "crash", or a race
    words: tuple[str, ...] = ()  # the ship's words or the race's symbols


@dataclass(frozen=True)
class Moment:
    shot: Shot
    speed: float = CRUISE  # world units a second
    scrape: float = 0.0  # 0 to 1
    stick: tuple[float, float] = (0.0, 0.0)  # right and up, -1 to 1
    autopilot: bool = False
    landing: Progress | None = None
    free: bool = False  # whether the stick turns the craft, and does not move it sideways
    underground: bool = False  # whether the camera's path is, so that it is drawn from above that
    caption: Caption | None = None  # of a track's film, which has it instead of the cockpit


class Take(Protocol):
    """A whole flight that can be looked at anywhere. Times are seconds from its start."""

    @property
    def duration(self) -> float: ...

    def at(self, seconds: float) -> Moment: ...

    def calls(self, start: float, end: float) -> list[Call]:
        """What begins to sound from `start` up to, but not at, `end`."""
        ...
