"""Takes that no one flew by hand, and takes made of other takes."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Self

from flyby.base.constants import SPACING
from flyby.base.errors import InputError
from flyby.director.cameras import frame_count
from flyby.director.changes import Changes
from flyby.director.cuts import cuts
from flyby.director.path import CAMERA
from flyby.director.spline import Spline
from flyby.flight.course import Course
from flyby.ground.world import World
from flyby.model import handling
from flyby.model.camera import FOV, FOV_RANGE, Camera, check_number
from flyby.model.hours import Sun, TimeOfDay
from flyby.model.look import Look
from flyby.model.moment import Call, Moment, Take
from flyby.model.shot import Shot
from flyby.sound.words import Sentence

_TAKE_OFF = Call("ship", tuple(Sentence.VISION_OORXX.split()))
# Far ground's coarser grids shift at a loop's seam, unless their step divides the period.
_GRIDS = (32, 16, 8, 4, 2)
_NUDGE = 0.1  # the share of its speed that a loop gives up or gains for that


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
        if not (wraps := self.world.wraps):
            rounder = (step * round(length / SPACING / step) for step in _GRIDS)
            curves = next((n for n in rounder if abs(n * SPACING / length - 1) <= _NUDGE), curves)
        world = World(replace(self.world.route, period=curves), self.world.seed, wraps=wraps)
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


class CameraClip:
    """A camera for each frame. Between frames, as a shutter sees, it glides, or else cuts."""

    def __init__(self, world: World, cameras: Sequence[Camera], fps: float, look: Look) -> None:
        self.duration = len(cameras) / fps
        self._world, self._fps, self._look = world, fps, look
        self._camera, self._last = lru_cache(8)(cameras.__getitem__), len(cameras) - 1
        self._cuts_after = lru_cache(8)(self._find_cut_after)

    def at(self, seconds: float) -> Moment:
        frame = min(max(round(seconds * self._fps, 6), 0), self._last)
        camera = self._between(frame) if frame % 1 else self._camera(int(frame))
        places = [astuple(self._camera(index))[:3] for index in self._round(int(frame))]
        # The shortest step, as a longer one may be a cut.
        step = min((math.dist(*pair) for pair in pairwise(places)), default=0.0)
        below = camera.altitude < self._world.height(camera.x, camera.distance)
        shot = Shot(self._world, camera, self._look, seconds)
        return Moment(shot, step * self._fps, underground=below)

    def _round(self, frame: int) -> range:
        """This frame and the next, with one more to either side."""
        return range(max(frame - 1, 0), min(frame + 2, self._last) + 1)

    def _between(self, frame: float) -> Camera:
        before = int(frame)
        if self._cuts_after(before):
            return self._camera(round(frame))
        near = list(self._round(before))
        if near[0] < before and self._cuts_after(near[0]):
            del near[0]
        if near[-1] > before + 1 and self._cuts_after(before + 1):
            del near[-1]
        return Camera(*Spline(CAMERA, near, [astuple(self._camera(n)) for n in near]).at(frame))

    def _find_cut_after(self, frame: int) -> bool:
        near = self._round(frame)
        return cuts([self._camera(index) for index in near])[near.index(frame)]

    def calls(self, start: float, end: float) -> list[Call]:
        return []


@dataclass(frozen=True)
class TripodClip:
    """A camera that stands still, while clouds and water move."""

    world: World
    camera: Camera
    duration: float

    def at(self, seconds: float) -> Moment:
        below = self.camera.altitude < self.world.height(self.camera.x, self.camera.distance)
        shot = Shot(self.world, self.camera, Look(), seconds)
        return Moment(shot, 0.0, free=True, underground=below)

    def calls(self, start: float, end: float) -> list[Call]:
        return []


@dataclass(frozen=True)
class Timelapse:
    """A take whose hour, weather or exposure changes, in `seconds`."""

    take: Take
    changes: Changes
    seconds: float

    @classmethod
    def to_last_frame(cls, take: Take, changes: Changes, fps: float) -> Self:
        return cls(take, changes, max(frame_count(take.duration, fps) - 1, 1) / fps)

    @property
    def duration(self) -> float:
        return self.take.duration

    def at(self, seconds: float) -> Moment:
        moment = self.take.at(seconds)
        look = self.changes.look(moment.shot, seconds / self.seconds)
        return replace(moment, shot=replace(moment.shot, look=look))

    def calls(self, start: float, end: float) -> list[Call]:
        return self.take.calls(start, end)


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
