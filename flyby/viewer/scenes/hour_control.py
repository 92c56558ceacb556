"""Moves the hour in the window: a glide to the next named time, or a clock run by hand."""

import math
from dataclasses import replace

from flyby.flight.craft import approach
from flyby.model.handling import short_way
from flyby.model.hours import NAMED_HOURS, Sun, sun_at
from flyby.model.look import Look

# Hours a second, and the seconds in which each is reached. A run starts slowly, so a tap is small.
_RUN, _RUN_LAG = 2.0, 0.7
_FASTEST_GLIDE, _LAST_GLIDE, _GLIDE_LAG = 5.0, 0.25, 0.2
_EASING = 2.0  # a glide would cover what is left this many times a second
_LETTING_GO = 0.4  # seconds in which a sun that was placed joins the hour's


class HourControl:
    def __init__(self) -> None:
        self._goal: str | None = None
        self._left = 0.0  # hours to the goal
        self._rate = 0.0
        self._letting_go = False

    def glide(self, look: Look) -> str:
        """Sets out for the next named time, or the one after that if under way, and names it."""
        start = NAMED_HOURS[self._goal] if self._goal else look.hour
        waits = {name: (hour - start) % 24.0 or 24.0 for name, hour in NAMED_HOURS.items()}
        self._goal = min(waits, key=waits.__getitem__)
        self._left = (NAMED_HOURS[self._goal] - look.hour) % 24.0
        return self._goal

    def advance(self, look: Look, run: int, seconds: float) -> Look:
        """The look a moment later. `run` is 1 while the clock is run on, and -1 while run back."""
        if seconds <= 0:
            return look
        if run:
            self._goal = None
            self._rate, rate = approach(self._rate, run * _RUN, _RUN_LAG, seconds)
        elif self._goal:
            wanted = min(_EASING * self._left + _LAST_GLIDE, _FASTEST_GLIDE)
            self._rate, rate = approach(min(self._rate, wanted), wanted, _GLIDE_LAG, seconds)
        else:
            self._rate = rate = 0.0
        if not (rate or self._letting_go):
            return look

        later = replace(look, time_of_day=(look.hour + rate * seconds) % 24.0) if rate else look
        self._left -= rate * seconds
        if self._goal and self._left <= 0:
            later, self._goal = replace(look, time_of_day=self._goal), None
        sun = _nearer_the_hours(look, later.hour, seconds)
        self._letting_go = sun is not None
        return replace(later, sun=sun)


def _nearer_the_hours(look: Look, hour: float, seconds: float) -> Sun | None:
    """A placed sun on its way to where `hour` has it, or None once it is there."""
    if look.sun is None:
        return None
    before, (azimuth, elevation) = sun_at(look.hour), sun_at(hour)
    kept = math.exp(-seconds / _LETTING_GO)
    across, up = kept * short_way(look.sun[0] - before[0]), kept * (look.sun[1] - before[1])
    if math.hypot(across, up) < 0.2:
        return None
    return short_way(azimuth + across), min(max(elevation + up, -90.0), 90.0)
