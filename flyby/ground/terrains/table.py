"""A terrain as a plain table of settings, the form that terrain files and recordings hold."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from flyby.base.errors import InputError, choose, shown
from flyby.ground.terrains.builtin import ALIASES, TERRAINS
from flyby.ground.terrains.kind import Palette, Terrain
from flyby.ground.terrains.settings import Allowed, rules

VERSION = 3
# By the version that added them, keys with the value that keeps an earlier table's ground as it
# was, whatever its `base` has become since. A key that no built-in type sets needs no entry.
_BEFORE: dict[int, dict[str, Any]] = {3: {"erosion": 0.0}}

BASE = "base"
COLOURS = "colours"
_HEAD = ("version", BASE)
_OTHER_SPELLINGS = {"colors": COLOURS}

_Record = TypeVar("_Record", Terrain, Palette)


def to_table(terrain: Terrain) -> dict[str, Any]:
    """Every setting, in types that JSON and TOML have, with the colours in a table of their own."""
    return {**_values(terrain), COLOURS: _values(terrain.colours)}


def from_table(table: Mapping[str, Any]) -> Terrain:
    """The terrain that a table describes. What it leaves out comes from `base`, or the defaults."""
    for key, value in table.items() if isinstance(table, Mapping) else ():
        if str(key).strip().casefold() == "version":
            _check_version(value)  # first, as a later version has keys that this one refuses
    given = _by_key(table, "a terrain", [*_HEAD, *rules(Terrain), COLOURS], rules(Palette))
    given = _migrated(given)
    base = _base(given.pop(BASE)) if BASE in given else Terrain()
    colours = _by_key(given.pop(COLOURS, {}), COLOURS, rules(Palette), [*_HEAD, *rules(Terrain)])
    palette = _changed(base.colours, colours, f"{COLOURS}.")
    return _changed(dataclasses.replace(base, colours=palette), given, "")


def _migrated(table: dict[str, Any]) -> dict[str, Any]:
    """Today's form of a table, without its version. One that states none is today's."""
    version = table.pop("version", VERSION)
    for since, keys in _BEFORE.items():
        if version < since:
            table = keys | table
    return table


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise InputError(
            f"the terrain has version {shown(version)}, and this flyby reads up to {VERSION}."
            " Upgrade flyby."
        )
    if isinstance(version, bool) or version not in range(1, VERSION + 1):
        raise InputError(f"version must be 1 to {VERSION}, not {shown(version)}.")


def _values(record: Terrain | Palette) -> dict[str, Any]:
    values = {key: getattr(record, key) for key in rules(record)}
    return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items()}


def _base(name: object) -> Terrain:
    if not isinstance(name, str):
        raise InputError(f"{BASE} must be one of {', '.join(TERRAINS)}, not {shown(name)}.")
    name = choose(name, [*TERRAINS, *ALIASES], BASE)
    return TERRAINS[ALIASES.get(name, name)]


def _by_key(
    table: object, what: str, keys: Collection[str], elsewhere: Collection[str]
) -> dict[str, Any]:
    """The table with each key in its one spelling. `elsewhere` has the other table's keys."""
    if not isinstance(table, Mapping):
        raise InputError(f"{what} must be a table of keys and values, not {shown(table)}.")
    found = {}
    for written, value in table.items():
        key = re.sub(r"[- ]", "_", str(written).strip().casefold())
        key = _OTHER_SPELLINGS.get(key, key)
        if key in elsewhere and key not in keys:
            side = "above" if what == COLOURS else "under"
            raise InputError(f"{key} is in the wrong table. Move it {side} the line [{COLOURS}].")
        if key not in keys:
            try:
                key = choose(written, keys, f"{COLOURS} key" if what == COLOURS else "key")
            except InputError as error:
                raise InputError(f"{error} `flyby terrains canyon` shows every key.") from None
        if key in found:
            raise InputError(f"{key} is set twice, once as {written!r}. Keep one.")
        found[key] = value
    return found


def _changed(record: _Record, changes: Mapping[str, Any], prefix: str) -> _Record:
    known = rules(record)
    checked: dict[str, Any] = {
        key: _checked(known[key], prefix + key, value) for key, value in changes.items()
    }
    return dataclasses.replace(record, **checked)


def _checked(rule: Allowed, key: str, value: object) -> object:
    try:
        return rule.check(key, value)
    except InputError as error:
        if rule.kind == "number" and isinstance(value, str):
            raise InputError(f"{error} Write it without quotes, with a decimal point.") from None
        raise
