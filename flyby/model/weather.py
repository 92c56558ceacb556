"""The weather: a few numbers that blend, and the named kinds."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from flyby.base.constants import DEPTH
from flyby.base.errors import InputError, choose
from flyby.model.camera import check_number

if TYPE_CHECKING:  # `flyby --help` reads the names here, and must load nothing heavy
    from flyby.ground.world import World

_MIST_HOURS, _MIST_SHARES = (2.5, 5.5, 7.0, 9.5), (0.0, 0.6, 0.5, 0.0)
_THICKEST_HAZE = 10.0
_LEAST_BASE = 850.0  # of fair clouds, over the lowest ground


def between(start: float, end: float, share: float) -> float:
    """Exactly either end at a share of 0 or 1, and never beyond them."""
    return min(max(start * (1.0 - share) + end * share, min(start, end)), max(start, end))


@dataclass(frozen=True, kw_only=True)
class Weather:
    """Each number is from 0 to 1, but for `haze`."""

    clouds: float = 0.5  # from none to a closed sky
    base: float = 1.0  # of the clouds: from low in the valleys to above the peaks
    heaped: float = 0.6  # from a flat sheet to towers
    haze: float = 1.0  # how thick the air is, up to 10; 1 is a fine day on Earth
    mist: float = 0.0  # in the valleys
    rain: float = 0.0
    wind: float = 0.4  # which roughens open water

    def __post_init__(self) -> None:
        for name, value in vars(self).copy().items():
            most = _THICKEST_HAZE if name == "haze" else 1.0
            object.__setattr__(self, name, check_number(f"the weather's {name}", value, 0, most))

    def blend(self, other: "Weather | str", share: float) -> "Weather":
        """This weather at a `share` of 0, and the other at 1."""
        other, share = parse_weather(other), check_number("share", share, 0, 1)
        pairs = ((f.name, getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return Weather(**{name: between(start, end, share) for name, start, end in pairs})


WEATHERS = {
    "clear": Weather(clouds=0.0, haze=0.6, wind=0.2),
    "fair": Weather(),
    "overcast": Weather(clouds=1.0, base=0.7, heaped=0.35, haze=1.8, wind=0.5),
    "storm": Weather(clouds=0.93, base=0.55, heaped=1.0, haze=1.1, rain=1.0, wind=1.0),
    "mist": Weather(clouds=0.2, heaped=0.3, haze=1.5, mist=1.0, wind=0.0),
    "inversion": Weather(clouds=0.9, base=0.0, heaped=0.1, haze=0.7, wind=0.1),
}


def parse_weather(weather: object) -> Weather:
    if isinstance(weather, str):
        return WEATHERS[choose(weather, WEATHERS, "weather")]
    if isinstance(weather, Weather):
        return weather
    raise InputError(
        f"the weather is a flyby.Weather or one of {', '.join(WEATHERS)}, not {weather!r:.40}."
    )


class Layer(NamedTuple):
    base: float  # an altitude
    thickness: float


def cloud_layer(world: "World", weather: Weather) -> Layer:
    """Fair clouds clear the peaks, and the lowest fill the valleys."""
    lowest, highest = world.source.bounds
    relief = max(highest - lowest, 120.0)
    low, high = 0.13 * relief, max(_LEAST_BASE, 1.05 * relief + 120.0)
    thickness = 130.0 + 560.0 * weather.heaped
    squeezed = min(0.27 * relief / thickness, 1.0)
    thickness *= squeezed + (1.0 - squeezed) * min(2.0 * weather.base, 1.0)
    return Layer(lowest + low + (high - low) * weather.base**1.8, thickness)


def own_weather(world: "World", distance: float, hour: float) -> Weather:
    """What holds where none is chosen: the terrain's clouds and haze, and mist at dawn."""
    import numpy as np

    blend = world.blend_at(distance + DEPTH / 2)
    clouds = min(sum(share * terrain.colours.clouds for terrain, share in blend), 1.0)
    haze = min(sum(share * terrain.colours.haze for terrain, share in blend), _THICKEST_HAZE)
    mist = float(np.interp(hour, _MIST_HOURS, _MIST_SHARES)) * min(2.0 * clouds, 1.0)
    return _own(clouds, haze, mist)


@lru_cache(maxsize=2)
def _own(clouds: float, haze: float, mist: float) -> Weather:
    return Weather(clouds=clouds, haze=haze, mist=mist)
