"""Takes that no one flew by hand: the autopilot's flight, a part of another take, one moment."""

from dataclasses import dataclass, replace

from flyby.base.constants import SPACING
from flyby.base.errors import InputError
from flyby.flight.course import Course
from flyby.model import handling
from flyby.model.camera import FOV, FOV_RANGE, check_number
from flyby.model.hours import Sun, TimeOfDay
from flyby.model.look import Look
from flyby.model.moment import Call, Moment, Take
from flyby.model.shot import Shot
from flyby.sound.words import Sentence
from flyby.terrain.world import World

_TAKE_OFF = Call("ship", tuple(Sentence.VISION_OORXX.split()))


class AutopilotClip:
    """The flight of `flyby.autopilot`. In a world that repeats, it is a loop."""

    def __init__(
        self,
        world: World,
        look: Look,
        seconds: float,
        speed: float = handling.CRUISE,
        clearance: float = handling.CLEARANCE,
        fov: float = FOV,
        start: float = 0.0,
    ) -> None:
        self.world, self.look = world, look
        self.duration = check_number("seconds", seconds, 0.0, handling.LONGEST_FLIGHT)
        self.speed, self._clearance = speed, clearance
        self._course = Course(world, clearance)
        self._fov = check_number("fov", fov, *FOV_RANGE)
        self._start = check_number("start", start, *handling.START_RANGE)
        self._loops = world.route.period is not None

    def looped(self) -> "AutopilotClip":
        """This clip in a world made to repeat, at the speed that covers exactly one period."""
        length = self.speed * self.duration
        curves = round(length / SPACING)
        if curves < 1:
            raise InputError(
                f"a loop must cover at least one curve, {SPACING} units, and this one covers"
                f" {length:.3g}. Raise --seconds or --speed."
            )
        world = World(replace(self.world.route, period=curves), self.world.seed)
        speed = curves * SPACING / self.duration
        return AutopilotClip(
            world, self.look, self.duration, speed, self._clearance, self._fov, self._start
        )

    def at(self, seconds: float) -> Moment:
        camera = self._course.camera(self._start + self.speed * seconds, self.speed, self._fov)
        # Water and clouds do not repeat in time, so a loop holds them still.
        shot = Shot(self.world, camera, self.look, 0.0 if self._loops else seconds)
        return Moment(shot, self.speed, autopilot=True)

    def calls(self, start: float, end: float) -> list[Call]:
        return [_TAKE_OFF] if start <= 0.0 < end and not self._loops else []


@dataclass(frozen=True)
class Excerpt:
    """Part of a take, in its own look but for whatever is given here."""

    take: Take
    start: float
    duration: float
    mode: str | None = None
    time_of_day: TimeOfDay | None = None
    retro: bool | None = None
    sun: Sun | None = None

    def at(self, seconds: float) -> Moment:
        moment = self.take.at(self.start + seconds)
        look = moment.shot.look.overridden(self.mode, self.time_of_day, self.retro, self.sun)
        return replace(moment, shot=replace(moment.shot, look=look))

    def calls(self, start: float, end: float) -> list[Call]:
        return self.take.calls(self.start + start, self.start + end)


@dataclass(frozen=True)
class Still:
    moment: Moment
    duration: float = 0.0

    def at(self, seconds: float) -> Moment:
        return self.moment

    def calls(self, start: float, end: float) -> list[Call]:
        return []
