"""How the hour and the weather drift along a journey, and when it climbs through the cloud.

All three go by the units flown, so that they keep in step at any speed.
"""

import random
from itertools import accumulate

import numpy as np

from flyby.base.seeds import Seed, seed_key
from flyby.ground.world import World
from flyby.model.look import Look
from flyby.model.weather import WEATHERS, Weather, cloud_layer, own_weather

# Each hour, and the units from the one before: low suns are slow, and noon and night soon over.
_HOURS, _UNITS = zip(
    (14.5, 0), (16.5, 12000), (18.7, 16000), (20.0, 3000), (28.5, 4500), (29.6, 2000),
    (33.0, 16000), (38.5, 11000),
    strict=True,
)  # fmt: skip
_DAY = list(accumulate(_UNITS))
_SPELL = 5000.0  # units from one weather to the next
_ROUND = 8  # spells from one climb to the next
# Spells into a round: the climb begins, is above the cloud, begins to sink, and is down.
_CLIMB = (1.9, 2.65, 3.05, 3.8)
_CLOUDY = (  # for a climb: low enough to reach, and broken enough to see in
    Weather(clouds=0.8, base=0.55, heaped=0.15, haze=0.8),
    Weather(clouds=0.68, base=0.6, heaped=0.3),
)
_OTHERS = (
    *[None] * 4,
    WEATHERS["fair"],
    WEATHERS["clear"],
    Weather(clouds=0.25, heaped=0.3, mist=0.4, wind=0.0),
    Weather(clouds=0.75, heaped=1.0, haze=1.5, rain=0.5, wind=0.8),
)


def eased(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3.0 - 2.0 * share)


def hour_after(flown: float) -> float:
    return float(np.interp(flown % _DAY[-1], _DAY, _HOURS)) % 24.0


def _spell(seed: Seed, number: int) -> Weather | None:
    """None is the terrain's own, which holds at the start and round a climb."""
    calm = number < 2 or number % _ROUND in (2, 3)
    return None if calm else random.Random(seed_key(seed, f"weather {number}")).choice(_OTHERS)


def _cloudy(seed: Seed, flown: float) -> Weather:
    return random.Random(seed_key(seed, f"climb {flown // (_SPELL * _ROUND):.0f}")).choice(_CLOUDY)


def weather_after(flown: float, world: World, distance: float) -> Weather | None:
    """The cloud sinks to meet a climb. So the two pass quickly, and it never hides a low flight."""
    number, share = divmod(flown / _SPELL, 1.0)
    weather, coming = (_spell(world.seed, int(number) + i) for i in (0, 1))
    own = own_weather(world, distance, hour_after(flown))
    if (share := eased(2.0 * share - 1.0)) and weather != coming:
        weather = (weather or own).blend(coming or own, share)
    if climb := climb_after(flown):
        weather = (weather or own).blend(_cloudy(world.seed, flown), climb)
    return weather


def look_after(flown: float, world: World, distance: float) -> Look:
    return Look(time_of_day=hour_after(flown), weather=weather_after(flown, world, distance))


def climb_after(flown: float) -> float:
    """From 0, low over the ground, to 1, above the cloud."""
    into, (up, top, over, down) = flown / _SPELL % _ROUND, _CLIMB
    return eased((into - up) / (top - up)) - eased((into - over) / (down - over))


def cloud_top(flown: float, world: World) -> float:
    """Of the cloud that this round's climb goes through."""
    return sum(cloud_layer(world, _cloudy(world.seed, flown)))
