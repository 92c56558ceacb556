"""Turns what a person names as a terrain into a route."""

from __future__ import annotations

import os
import re
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.errors import InputError, choose, shown
from flyby.ground.terrains.builtin import ALIASES, TERRAINS, TOUR, TOUR_ORDER
from flyby.ground.terrains.file import read_terrain
from flyby.ground.terrains.kind import Terrain

if TYPE_CHECKING:
    from flyby.ground.terrains.route import Route

TerrainLike = str | PathLike[str] | Terrain

_NAMES = (*TERRAINS, *ALIASES, TOUR)
_SUFFIX = ".toml"
_LEG = r"\s*([a-z]+)(?:@(-?[0-9]{1,13})(?:x([0-9]{1,13}))?)?\s*"  # NAME@FIRST_CURVExSTAY


def terrain_path(terrain: TerrainLike | Route | None) -> Path | None:
    """The file that an argument stands for, which need not exist, or None if it is no file.

    A built-in name always means the built-in type, whatever files lie about.
    """
    if isinstance(terrain, str):
        word = terrain.strip().casefold()
        like_a_path = word.endswith(_SUFFIX) or "/" in word or os.sep in word
        if word in _NAMES or not (like_a_path or _is_file(terrain)):
            return None
    elif not isinstance(terrain, PathLike):
        return None
    # Path.expanduser raises for an unknown user, where this leaves the path as it is.
    return Path(os.path.expanduser(terrain))  # noqa: PTH111


def find_terrains(terrain: TerrainLike) -> tuple[Terrain, ...]:
    """The types that a name, a path or a Terrain stands for: several for the tour, else one."""
    if isinstance(terrain, Terrain):
        return (terrain,)
    if path := terrain_path(terrain):
        return (read_terrain(path),)
    if not isinstance(terrain, str):
        raise InputError(
            f"a terrain is a name, a path, a Terrain or a Route, not {shown(terrain)}."
        )
    if legs := _legs(terrain):
        return find_terrains(legs[-1][0])
    name = _built_in(terrain)
    names = TOUR_ORDER if name == TOUR else (ALIASES.get(name, name),)
    return tuple(TERRAINS[name] for name in names)


def find_route(terrain: TerrainLike | Route) -> Route:
    # Routes bring in numba, which printing a terrain should not wait for.
    from flyby.ground.terrains.route import Leg, Route

    if isinstance(terrain, Route):
        return terrain
    if isinstance(terrain, str) and not terrain_path(terrain) and (legs := _legs(terrain)):
        return Route(
            tuple(
                Leg(int(first or 0), find_terrains(_built_in(name)), int(stay or Leg.stay))
                for name, first, stay in legs
            )
        )
    return Route((Leg(0, find_terrains(terrain)),))


def route_text(route: Route) -> str | None:
    """What `find_route` reads as the same ground, if built-in types can spell it."""
    names = {find_terrains(name): name for name in (*TERRAINS, TOUR)}
    if route.period or any(leg.terrains not in names for leg in route.legs):
        return None
    words = []
    for leg in route.legs:
        word = names[leg.terrains]
        if word == TOUR and leg.stay != type(leg).stay:
            word += f"@{leg.first_curve}x{leg.stay}"
        elif leg.first_curve and (word == TOUR or route.legs[1:]):
            word += f"@{leg.first_curve}"
        words.append(word)
    return "+".join(words)


def _legs(text: str) -> list[tuple[str, ...]]:
    """The parts of a route such as "tour+canyon@40". None for a plain name."""
    legs = [re.fullmatch(_LEG, leg) for leg in text.casefold().split("+")]
    return [leg.groups("") for leg in legs if leg] if all(legs) and "@" in text else []


def _is_file(name: str) -> bool:
    # Path.is_file raises for a name that is too long.
    return os.path.isfile(name)  # noqa: PTH113


def _built_in(name: str) -> str:
    try:
        return choose(name, _NAMES, "terrain")
    except InputError as error:
        if _is_file(name + _SUFFIX):
            raise InputError(f"unknown terrain {name!r}. Did you mean {name}{_SUFFIX}?") from None
        raise InputError(f"{error} Or give the path of a {_SUFFIX} file.") from None
