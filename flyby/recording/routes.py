"""Routes as JSON, with the full parameters of their terrains."""

from functools import reduce

from flyby.base.errors import InputError
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.route import Leg, Route
from flyby.ground.terrains.table import from_table, to_table
from flyby.recording.format import MOST_LEGS, Table, check_list, check_table, whole

_MOST_TERRAINS = 1000  # in one leg


def leg_table(leg: Leg, *, brief: bool = False) -> Table:
    """`brief` gives a built-in terrain by its name alone."""
    terrains = [
        {"base": terrain.name}
        if brief and terrain == TERRAINS.get(terrain.name)
        else to_table(terrain)
        for terrain in leg.terrains
    ]
    return {"first_curve": leg.first_curve, "stay": leg.stay, "terrains": terrains}


def route_table(route: Route, *, brief: bool = False) -> Table:
    return {"legs": [leg_table(leg, brief=brief) for leg in route.legs], "period": route.period}


def route_change(old: Route, new: Route) -> Table:
    """The event that makes `new` of `old`: only the legs to add, where that will do."""
    pairs = enumerate(zip(old.legs, new.legs, strict=False))
    shared = next((i for i, (a, b) in pairs if a != b), min(len(old.legs), len(new.legs)))
    # `then` may make up a first leg by itself, and may drop legs by repeating the last one kept.
    for first in (shared + 1, shared, max(shared - 1, 0)):
        legs = new.legs[first:]
        if legs and reduce(Route.then, legs, old) == new:
            return {"legs": [leg_table(leg) for leg in legs]}
    return {"route": route_table(new)}


def read_legs(value: object) -> tuple[Leg, ...]:
    return tuple(map(_read_leg, check_list("legs", value, MOST_LEGS)))


def read_route(value: object) -> Route:
    table = check_table("route", value, ("legs", "period"), ("legs",))
    return Route(read_legs(table["legs"]), whole(table.get("period")))


def _read_leg(value: object) -> Leg:
    needed = ("first_curve", "terrains")
    table = check_table("a leg", value, (*needed, "stay"), needed)
    terrains = check_list("terrains", table["terrains"], _MOST_TERRAINS)
    for terrain in terrains:
        if not isinstance(terrain, dict):
            raise InputError(
                f'a terrain must be an object such as {{"base": "canyon"}}, not {terrain!r:.40}.'
            )
    given = {key: whole(value) for key, value in table.items()}
    given["terrains"] = tuple(map(from_table, terrains))
    return Leg(**given)
