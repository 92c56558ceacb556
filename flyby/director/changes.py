"""What changes over a clip: the hour, the weather and the exposure."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from flyby.base.errors import InputError, choose
from flyby.model.camera import check_number
from flyby.model.hours import TimeOfDay, hour_of, parse_time
from flyby.model.look import STOPS, Look
from flyby.model.weather import Weather, between, own_weather, parse_weather

if TYPE_CHECKING:  # `flyby --help` must load nothing heavy
    from flyby.model.shot import Shot

Weathers = tuple[Weather | None, Weather | None]  # from and to; None is the terrain's own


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


@dataclass(frozen=True)
class Changes:
    """Each has a start and an end, which may be the same. None leaves that part of a look alone."""

    time: Span | None = None
    weather: Weathers | None = None
    exposure: tuple[float, float] | None = None

    def look(self, shot: "Shot", share: float) -> Look:
        """The shot's look when that share of the clip has passed."""
        look, share = shot.look, min(max(share, 0.0), 1.0)
        if self.time:
            look = look.overridden(None, self.time.hour(share), None)
        if self.exposure:
            look = replace(look, exposure=between(*self.exposure, share))
        if self.weather:
            start, end = self.weather
            if share in (0.0, 1.0) or start == end:
                return replace(look, weather=end if share else start)
            own = own_weather(shot.world, shot.camera.distance, look.hour)
            look = replace(look, weather=(start or own).blend(end or own, share))
        return look


def parse_span(time: object) -> TimeOfDay | Span:
    """One time of day, or a span for two: a pair, or text such as "17:00-19:30"."""
    ends = [parse_time(end) for end in _ends(_split(time), "a span of the day")]
    return Span(*map(hour_of, ends)) if len(ends) == 2 else ends[0]


def parse_weathers(weather: object) -> Weathers:
    """One weather, or two: a pair, or text such as "mist-clear"."""
    given = _ends(_split(weather), "a change of weather")
    ends = [None if end is None else _weather(end) for end in given]
    return ends[0], ends[-1]


def _weather(weather: object) -> Weather:
    """Text may change a weather's numbers, as "storm,rain=0" and "clouds=0.2,mist=1" do."""
    if not (isinstance(weather, str) and "=" in weather):
        return parse_weather(weather)
    parts = weather.split(",")
    base = Weather() if "=" in parts[0] else parse_weather(parts.pop(0))
    numbers = {}
    for name, _, value in (part.partition("=") for part in parts):
        key = choose(name, list(vars(base)), "number of the weather")
        try:
            numbers[key] = float(value)
        except ValueError:
            raise InputError(
                f"the weather's {key} must be a number, as in {key}=0.5, not {value!r:.40}."
            ) from None
    return replace(base, **numbers)


def parse_exposures(exposure: object) -> tuple[float, float]:
    ends = [
        check_number("exposure", end, *STOPS) for end in _ends(exposure, "a change of exposure")
    ]
    return ends[0], ends[-1]


def _split(value: object) -> object:
    ends = isinstance(value, str) and re.fullmatch(r"\s*(\S.*?)[-\u2013](.*)", value)
    return ends.groups() if ends else value


def _ends(value: object, what: str) -> list[object]:
    if not isinstance(value, tuple | list):
        return [value]
    if len(value) != 2:
        raise InputError(f"{what} has a start and an end, not {value!r:.40}.")
    return list(value)
