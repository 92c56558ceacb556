"""The hour of the day, and where it puts the sun."""

import re
from functools import lru_cache
from numbers import Real

from flyby.base.errors import InputError, choose
from flyby.model.camera import check_number

NAMED_HOURS = {"dawn": 7.0, "noon": 12.0, "dusk": 17.5, "night": 23.0}
TIMES = tuple(NAMED_HOURS)
_CROSSINGS = {"sunrise": 6.0, "sunset": 18.5}  # further words for hours
TIME_WORDS = (*TIMES, *_CROSSINGS)
REAL = "real"  # in place of a time: the sun that a track was recorded under

TimeOfDay = str | float  # one of TIMES, or an hour
Sun = tuple[float, float]  # degrees right of +distance, and above the horizon

# Hour, azimuth and elevation. The sun both rises and sets ahead of the flight, where it is seen.
_PATH = (
    (0.0, 0.0, -30.0),
    (4.5, -30.0, -13.0),
    (6.0, -30.0, 0.0),
    (7.0, -22.0, 12.0),
    (9.5, 28.0, 33.0),
    (12.0, 68.0, 42.0),
    (15.0, 56.0, 29.0),
    (17.5, 20.0, 9.0),
    (18.5, 9.0, 0.0),
    (20.0, 2.0, -13.0),
    (23.0, 0.0, -29.0),
    (24.0, 0.0, -30.0),
)


def parse_time(time: object) -> TimeOfDay:
    """The one spelling of a time: a name in lower case, or an hour for 18.5, "18.5" and "18:30"."""
    if isinstance(time, str):
        if clock := re.fullmatch(r"\s*([0-9]{1,2}):([0-5][0-9])\s*", time):
            time = int(clock[1]) + int(clock[2]) / 60
        elif re.fullmatch(r"\s*[-+]?[0-9]*\.?[0-9]+\s*", time):
            time = float(time)
        elif not re.search("[0-9]", time):
            word = choose(time, TIME_WORDS, "time of day")
            return _CROSSINGS.get(word, word)
    if isinstance(time, Real):
        return check_number("the hour", time, 0, 24)
    raise InputError(
        f"bad time of day {time!r:.40}: give an hour such as 18.5 or 18:30, or one of"
        f" {', '.join(TIME_WORDS)}."
    )


def hour_of(time: TimeOfDay) -> float:
    return NAMED_HOURS[time] if isinstance(time, str) else time


def check_sun(sun: object) -> Sun:
    try:
        azimuth, elevation = sun  # type: ignore[misc]
    except (TypeError, ValueError):
        raise InputError(
            f"the sun is an azimuth and an elevation in degrees, not {sun!r:.40}."
        ) from None
    return (
        check_number("the sun's azimuth", azimuth, -360, 360),  # type: ignore[has-type]
        check_number("the sun's elevation", elevation, -90, 90),  # type: ignore[has-type]
    )


@lru_cache(maxsize=2)
def sun_at(hour: float) -> Sun:
    """A smooth curve through the path's points, the same at 24 as at 0."""
    hour %= 24.0
    at = max(index for index, point in enumerate(_PATH) if point[0] <= hour)
    span = _PATH[at + 1][0] - _PATH[at][0]
    t = (hour - _PATH[at][0]) / span

    def rate(index: int, axis: int) -> float:
        if index in (0, len(_PATH) - 1):
            return 0.0
        before, after = _PATH[index - 1], _PATH[index + 1]
        return span * (after[axis] - before[axis]) / (after[0] - before[0])

    def angle(axis: int) -> float:
        start, end = _PATH[at][axis], _PATH[at + 1][axis]
        bends = t * (1.0 - t) * ((1.0 - t) * rate(at, axis) - t * rate(at + 1, axis))
        return start + (end - start) * t * t * (3.0 - 2.0 * t) + bends

    return angle(1), angle(2)
