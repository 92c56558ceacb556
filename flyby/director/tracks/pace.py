"""How long a track's film is, and where its marker is at each moment."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flyby.director.tracks.filters import ease, running, smooth
from flyby.ground.grid import Floats
from flyby.model.trail import Trail

RATE = 20  # beats to a second of the plan
_LENGTHS = (15.0, 120.0)  # seconds, of a film whose length is left to its route
_LONGEST_PLAN = 180.0  # seconds; a longer film is the same plan, played more slowly
# Seconds: the whole route, the swoop to its start, the pull back, and the whole route again.
_FRAMING = np.array([1.5, 4.0, 4.0, 2.0])
_MOST_FRAMING, _MOST_LEAPING = 0.4, 0.4  # shares of a film, and of the marker's time


def seconds_for(trail: Trail) -> float:
    kilometres = trail.figures[-1, 0] / 1000
    return float(round(min(max(14.0 + 8.0 * math.sqrt(kilometres), _LENGTHS[0]), _LENGTHS[1])))


@dataclass(frozen=True, eq=False)
class Pace:
    """Arrays have a value for each beat. The marker goes by distance, so a pause takes no time."""

    trail: Trail
    duration: float

    @cached_property
    def clock(self) -> Floats:
        """The plan's seconds, which are the film's unless that is very long or short."""
        seconds = min(max(self.duration, 2.0), _LONGEST_PLAN)
        return np.linspace(0.0, seconds, round(seconds * RATE) + 1)

    def beat(self, seconds: Floats | float) -> Floats:
        """Of a second of the film."""
        return np.asarray(np.interp(seconds, (0.0, self.duration), (0, len(self.clock) - 1)))

    @cached_property
    def _framing(self) -> Floats:
        parts: Floats = _FRAMING * min(_MOST_FRAMING * self.clock[-1] / _FRAMING.sum(), 1.0)
        return parts

    @cached_property
    def opening(self) -> Floats:
        """From 1, on the whole route, to 0 behind the marker."""
        hold, swoop, _, _ = self._framing
        return 1.0 - ease((self.clock - hold) / swoop)

    @cached_property
    def closing(self) -> Floats:
        _, _, pull, hold = self._framing
        return ease((self.clock - (self.clock[-1] - hold - pull)) / pull)

    @cached_property
    def _effort(self) -> Floats:
        """From 0 to 1, as the marker gets under way, travels and comes to rest."""
        hold, swoop, pull, last_hold = self._framing
        start, end = hold + 0.55 * swoop, self.clock[-1] - last_hold - 0.65 * pull
        between = (self.clock[1:] + self.clock[:-1]) / 2
        effort = running(ease((between - start) / (swoop / 2)) * ease((end - between) / (pull / 2)))
        shares: Floats = effort / effort[-1]
        return shares

    @cached_property
    def _costs(self) -> Floats:
        """Like the trail's `along`, but a long gap counts for little more than a short one."""
        steps, gaps = np.diff(self.trail.along), ~self.trail.drawn[:-1]
        travelled = steps[~gaps].sum()
        second = travelled * np.diff(self._effort).max() * RATE
        for first, last in np.flatnonzero(np.diff(gaps, prepend=0, append=0)).reshape(-1, 2):
            leap = steps[first:last]
            if (seconds := leap.sum() / second) > 1.0:
                leap *= (1.0 + 1.2 * math.log(seconds) * (1.0 - 1.0 / seconds)) / seconds
        steps[gaps] *= min(_MOST_LEAPING * travelled / max(steps[gaps].sum(), 1e-9), 1.0)
        return running(steps)

    @cached_property
    def speed(self) -> float:
        """Units in a second of the plan, outside gaps."""
        return float(self._costs[-1] * np.diff(self._effort).max() * RATE)

    @cached_property
    def along(self) -> Floats:
        along = np.interp(self._effort * self._costs[-1], self._costs, self.trail.along)
        return smooth(along, min(0.15, self._framing[0] / 4) * RATE).clip(0.0, self.trail.length)

    def along_at(self, seconds: Floats | float) -> Floats:
        return np.interp(self.beat(seconds), np.arange(len(self.along)), self.along)

    def seconds_at(self, along: float) -> float:
        """When in the film the marker gets there."""
        beat = self.along.searchsorted(min(max(along, 1e-3), self.trail.length - 1e-3))
        return float(beat / (len(self.along) - 1) * self.duration)
