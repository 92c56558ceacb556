"""Chooses fine views that differ from each other."""

import math
from collections import Counter
from collections.abc import Iterator

from flyby.director.composition import Composition, compose
from flyby.director.places import COAST, LAKE, PASS, RIVER, SUMMIT, Finder, Place
from flyby.ground.world import World
from flyby.model.weather import Weather, own_weather

VIEWS = 12
TRIED = 18  # places that are composed, of which the best are kept
_THICKEST_MIST = 0.1
_REACH = 5000.0
_APART = 1100.0  # places nearer than this show the same ground
_LIKED = {LAKE: 1.8, COAST: 1.3, RIVER: 1.3, PASS: 0.7}  # for a picture, against the finder's merit


def scouted(
    world: World, x: float, distance: float, aspect: float, hour: float | None = None
) -> Iterator[Composition]:
    """Up to `TRIED` views round a place."""
    taken: Counter[float] = Counter()
    for place in _varied(world, _places(world, x, distance)):
        composition = compose(world, place, aspect, taken, hour)
        taken[composition.hour] += 1
        yield composition


def finest(compositions: list[Composition], world: World) -> list[Composition]:
    """The best first, with each counting against the next of its kind."""
    left, chosen = list(compositions), list[Composition]()

    def worth(view: Composition) -> float:
        alike = sum(_likeness(world, view.place, other.place) for other in chosen)
        return view.score + 0.8 * math.log(view.place.merit) - 1.2 * alike

    while left and len(chosen) < VIEWS:
        left.remove(best := max(left, key=worth))
        chosen.append(best)
    return chosen


def weather_for(world: World, view: Composition) -> Weather | None:
    """The terrain's own, but that the mist of dawn would wash out a view from inside it."""
    own = own_weather(world, view.camera.distance, view.hour)
    if own.mist <= _THICKEST_MIST:
        return None
    return Weather(**{k: round(v, 2) for k, v in vars(own).items()} | {"mist": _THICKEST_MIST})


def _places(world: World, x: float, distance: float) -> list[Place]:
    """With plain spots to make up the number, on ground that has few."""
    places = Finder(world.source).near(x, distance, _REACH)
    for n in range(TRIED - len(places)):
        away, bearing = 250.0 * math.sqrt(n), 2.4 * n
        spot = x + away * math.sin(bearing), distance + away * math.cos(bearing)
        kind = SUMMIT if math.isnan(world.water(*spot)) else LAKE
        places.append(Place(kind, spot[0], world.height(*spot), spot[1], 1.0, 100.0, 0.01))
    return places


def _likeness(world: World, place: Place, other: Place) -> float:
    terrains = {world.terrain_at(each.distance).name for each in (place, other)}
    kin = 0.6 * (place.kind == other.kind) + 0.4 * (place.kind == other.kind and len(terrains) == 1)
    return kin + 4.0 * max(1.0 - place.away(other.x, other.distance) / _APART, 0.0)


def _varied(world: World, places: list[Place]) -> Iterator[Place]:
    worth = {place: place.merit * _LIKED.get(place.kind, 1.0) for place in places}
    for _ in range(TRIED):
        del worth[best := max(worth, key=worth.__getitem__)]
        for place in worth:
            worth[place] *= 0.62 ** _likeness(world, place, best)
        yield best
