"""A track's film as a take, for a file or the window."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from flyby.director.tracks.drape import drape
from flyby.director.tracks.follow import Flyover, Following
from flyby.director.tracks.pace import Pace
from flyby.director.tracks.sun import RealSun
from flyby.director.tracks.track import Track
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.look import Look
from flyby.model.moment import Call, Moment, Take
from flyby.model.shot import Shot
from flyby.model.trail import Caption, Sign, Trace
from flyby.model.weather import WEATHERS, Weather

_PREVIEW = (0.3, 0.9)  # how boldly the way to go shows while following, and over the whole route
_COUNTS = 10  # changes of the figures in a second; more would be a blur
_SIGN_LEAD, _SIGN_SECONDS, _SIGN_FADE = 1.8, 3.0, 0.35
_SIGNS_APART = 1.5  # seconds; of waypoints that come quicker, some are left out


class Filmed:
    """The cameras of a flyover, with nothing drawn on the ground."""

    def __init__(self, flyover: Flyover, look: Look) -> None:
        self.duration, self._flyover, self._look = flyover.pace.duration, flyover, look

    def at(self, seconds: float) -> Moment:
        return Moment(Shot(self._flyover.world, self._flyover.camera(seconds), self._look, seconds))

    def calls(self, start: float, end: float) -> list[Call]:
        return []


@dataclass(frozen=True)
class Traced:
    """A take with a trail on its ground. `clock` gives the pace's second for each of its own."""

    take: Take
    pace: Pace
    caption: Caption = field(default_factory=Caption)
    sun: RealSun | None = None
    weather: Weather = WEATHERS["clear"]  # for a take that has none; no cloud may hide the way
    clock: Callable[[float], float] = float

    @property
    def duration(self) -> float:
        return self.take.duration

    def at(self, seconds: float) -> Moment:
        moment, pace, seconds = self.take.at(seconds), self.pace, self.clock(seconds)
        beats = pace.beat(seconds), np.arange(len(pace.clock))
        opening, closing = (float(np.interp(*beats, part)) for part in (pace.opening, pace.closing))
        preview = _PREVIEW[0] + opening * (_PREVIEW[1] - _PREVIEW[0])
        trace = Trace(pace.trail, float(pace.along_at(seconds)), preview)
        look = replace(moment.shot.look, weather=moment.shot.look.weather or self.weather)
        if self.sun:
            hour, sun = self.sun.at(seconds)
            look = replace(look, time_of_day=hour, sun=sun)
        signs = tuple(
            (sign, min((seconds - start) / _SIGN_FADE, (end - seconds) / _SIGN_FADE, 1.0))
            for sign, start, end in self._signs
            if start < seconds < end
        )
        counted = float(pace.along_at(math.ceil(seconds * _COUNTS - 1e-6) / _COUNTS))
        caption = replace(self.caption, signs=signs, counted=counted, credit_shown=closing)
        return replace(moment, shot=replace(moment.shot, look=look, trace=trace), caption=caption)

    def calls(self, start: float, end: float) -> list[Call]:
        return []

    @cached_property
    def _signs(self) -> list[tuple[Sign, float, float]]:
        """Each with the seconds at which it comes and goes. One gives way to the next."""
        shown: list[tuple[Sign, float, float]] = []
        for sign in self.pace.trail.signs:
            start = self.pace.seconds_at(sign.along) - _SIGN_LEAD
            if shown:
                last, began, ends = shown[-1]
                if began + _SIGNS_APART > start + 2 * _SIGN_LEAD:
                    continue
                start = max(start, began + _SIGNS_APART)
                shown[-1] = last, began, min(ends, start + _SIGN_FADE)
            shown.append((sign, start, start + _SIGN_SECONDS))
        return shown


def traced(
    take: Take, world: World, track: Track, cameras: Sequence[Camera], units: str, *, real: bool
) -> Traced:
    """A take of those cameras with the track on it. Any part of `follow`'s keeps its marker."""
    if isinstance(cameras, Following) and cameras.at.track is track and cameras.at.world is world:
        pace, frames, fps = cameras.at.pace, cameras.frames, cameras.fps
        weather = cameras.at.weather

        def clock(seconds: float) -> float:
            return (frames.start + frames.step * len(frames) * seconds / take.duration) / fps

    else:
        pace, weather = Pace(drape(world, track), take.duration), Traced.weather

        def clock(seconds: float) -> float:
            return seconds if len(cameras) > 1 else take.duration  # a picture shows all of it

    sun = RealSun(track, pace) if real else None
    return Traced(take, pace, Caption(units), sun, weather, clock)
