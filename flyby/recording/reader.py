"""A recorded flight that can be looked at anywhere."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Self

from flyby.base.errors import InputError
from flyby.base.text import open_text
from flyby.ground.world import World, world_of
from flyby.model.moment import Call, Moment
from flyby.recording.format import LARGEST_FILE, to_line
from flyby.recording.grounds import Grounds
from flyby.recording.log import Log
from flyby.recording.media import media_kind
from flyby.recording.transcript import Transcript

LEAST_CLEARANCE = 1.0  # a camera that would be lower is lifted
_KEPT_WORLDS = 4  # each holds megabytes of ground

_time = itemgetter(0)


class Recording:
    """A Take. `warning` is what to tell a person about a file that was cut off."""

    def __init__(self, log: Log) -> None:
        self.warning = log.warning
        self.poses = log.poses
        self._states, self._calls, self._duration = log.states, log.calls, log.end
        self._glides = log.glides
        self._world = lru_cache(_KEPT_WORLDS)(world_of)
        self._shown: World | None = None

    @classmethod
    def from_moments(cls, frames: Iterable[tuple[float, Moment, Iterable[Call]]]) -> Self:
        """What recording these frames to a file and opening it would give."""

        grounds = Grounds()

        def lines() -> Iterator[str]:
            transcript = Transcript(grounds)
            for frame in frames:
                yield from map(to_line, transcript.add(*frame))
            yield from map(to_line, transcript.finish())

        return cls(Log(lines(), "the flight", grounds))

    @property
    def duration(self) -> float:
        return self._duration

    def at(self, seconds: float) -> Moment:
        """Before the start and after the end, the flight stands still."""
        seconds = min(max(seconds, 0.0), self._duration)
        _, state = self._states[bisect_right(self._states, seconds, key=_time) - 1]
        world = self._shown
        # Hashing a long route is too slow for every frame.
        if world is None or world.description != state.land:
            world = self._shown = self._world(state.land)
        pose = self.poses.at(seconds)
        ground, altitude = world.height(pose["x"], pose["distance"]), pose["altitude"]
        pose["altitude"] = max(altitude, ground + LEAST_CLEARANCE)
        moment = state.moment(world, pose)
        shot = self._glides.at(seconds, moment.shot)
        return replace(moment, shot=shot, underground=altitude < ground)

    def calls(self, start: float, end: float) -> list[Call]:
        first, last = (bisect_left(self._calls, seconds, key=_time) for seconds in (start, end))
        return [call for _, call in self._calls[first:last]]


def open_recording(path: str | os.PathLike[str]) -> Recording:
    try:
        with open_text(Path(path), LARGEST_FILE) as lines:
            return Recording(Log(lines, str(path)))
    except InputError:
        if kind := media_kind(Path(path)):
            raise InputError(f"{path} is {kind}, not a recording. Give a .flight file.") from None
        raise
