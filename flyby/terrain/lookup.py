"""Turns what a person names as a terrain into a route."""

from os import PathLike

from flyby.errors import InputError, choose
from flyby.terrain.builtin import ALIASES, TERRAINS, TOUR, TOUR_ORDER
from flyby.terrain.kind import Terrain
from flyby.terrain.route import Leg, Route

TerrainLike = str | PathLike[str] | Terrain


def find_terrains(terrain: TerrainLike) -> tuple[Terrain, ...]:
    """The types that a name, a path or a Terrain stands for: several for the tour, else one."""
    if isinstance(terrain, Terrain):
        return (terrain,)
    if not isinstance(terrain, str | PathLike):
        raise InputError(f"a terrain is a name, a path, a Terrain or a Route, not {terrain!r:.40}.")
    name = choose(str(terrain), [*TERRAINS, *ALIASES, TOUR], "terrain")
    names = TOUR_ORDER if name == TOUR else (ALIASES.get(name, name),)
    return tuple(TERRAINS[name] for name in names)


def find_route(terrain: TerrainLike | Route) -> Route:
    return terrain if isinstance(terrain, Route) else Route((Leg(0, find_terrains(terrain)),))
