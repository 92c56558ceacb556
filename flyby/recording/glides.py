"""Weather and exposure, which a recording may change at once or lead from key to key."""

from bisect import bisect_right
from dataclasses import asdict, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from flyby.base.errors import InputError
from flyby.director.changes import Changes
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.model.weather import WEATHERS, Weather, parse_weather
from flyby.recording.format import Table, check_table

GLIDING = ("weather", "exposure")  # of a Look, and of an event


def weather_value(weather: Weather | None) -> str | Table | None:
    """As JSON holds it."""
    name = next((name for name, named in WEATHERS.items() if named == weather), None)
    return name or (asdict(weather) if weather else None)


def read_weather(value: object) -> Weather | None:
    if isinstance(value, dict):
        return Weather(**check_table("the weather", value, [f.name for f in fields(Weather)]))
    if value is None or isinstance(value, str):
        return None if value is None else parse_weather(value)
    raise InputError(
        f"weather must be a name in quotes, an object of numbers or null, not {value!r:.40}."
    )


class _Key(NamedTuple):
    seconds: float
    value: Any
    glides: bool  # whether it is neared all the way from the key before


class Glides:
    """`look` is the header's."""

    def __init__(self, look: Look) -> None:
        self._keys = {name: [_Key(0.0, getattr(look, name), False)] for name in GLIDING}

    def add(self, seconds: float, event: Table, look: Look, *, glides: bool) -> None:
        """`look` is what the event leads to."""
        for name in event.keys() & GLIDING:
            self._keys[name].append(_Key(seconds, getattr(look, name), glides))

    def at(self, seconds: float, shot: Shot) -> Shot:
        """The shot, which has the latest keys' values, on its way to the next ones."""
        for name, keys in self._keys.items():
            after = bisect_right(keys, seconds, key=attrgetter("seconds"))
            if after < len(keys) and keys[after].glides:
                start, end = keys[after - 1 : after + 1]
                share = (seconds - start.seconds) / (end.seconds - start.seconds)
                ends: Table = {name: (start.value, end.value)}
                shot = replace(shot, look=Changes(**ends).look(shot, share))
        return shot
