"""A stretch of the day that a clip runs through."""

import re
from dataclasses import dataclass

from flyby.base.errors import InputError
from flyby.model.hours import TimeOfDay, hour_of, parse_time


@dataclass(frozen=True)
class Span:
    """Hours. The clock runs forward, through midnight if `end` is the earlier."""

    start: float
    end: float

    @property
    def hours(self) -> float:
        return self.end - self.start + (24.0 if self.end < self.start else 0.0)

    def hour(self, share: float) -> float:
        hour = self.start + self.hours * min(max(share, 0.0), 1.0)
        return hour - 24.0 if hour > 24.0 else hour


def parse_span(time: object) -> TimeOfDay | Span:
    """One time of day, or a span for two: a pair, or text such as "17:00-19:30"."""
    if isinstance(time, str) and (ends := re.fullmatch(r"\s*(\S.*?)[-\u2013](.*)", time)):
        time = ends.groups()
    if not isinstance(time, tuple | list):
        return parse_time(time)
    if len(time) != 2:
        raise InputError(f"a span of the day has a start and an end, not {time!r:.40}.")
    start, end = (hour_of(parse_time(each)) for each in time)
    return Span(start, end)
