"""The names and limits of a `.flight` file, and the checks that its lines share."""

import json
import math
import re
from collections.abc import Collection
from typing import Any, NamedTuple

from flyby.base.errors import InputError, choose
from flyby.model.camera import FOV, FOV_RANGE
from flyby.model.handling import LONGEST_FLIGHT

FORMAT, VERSION = "flyby-flight", 3

LARGEST_FILE = 4 * 2**30  # bytes
LONGEST_LINE = 16 * 2**20  # characters
MOST_POSES = 12_000_000  # over 40 hours, at the most that are written in a second
MOST_EVENTS = 500_000
MOST_LEGS = 5_000
DEEPEST = 16  # levels of lists and objects; the format itself needs 7

Table = dict[str, Any]


class Figure(NamedTuple):
    """One number of a pose."""

    low: float
    high: float
    decimals: int  # that are written
    default: float | None  # None if it must be given, NaN if it may be absent


FIGURES = {
    "t": Figure(0.0, LONGEST_FLIGHT, 5, None),
    "x": Figure(-1e13, 1e13, 3, None),
    "altitude": Figure(-1e5, 1e5, 3, None),
    "distance": Figure(-1e13, 1e13, 3, None),
    "bank": Figure(-1e9, 1e9, 3, 0.0),
    "pitch": Figure(-90.0, 90.0, 3, 0.0),
    "yaw": Figure(-1e9, 1e9, 3, 0.0),
    "fov": Figure(*FOV_RANGE, 3, FOV),
    "hour": Figure(0.0, 24.0, 4, math.nan),
    "speed": Figure(-1e6, 1e6, 1, math.nan),
    "scrape": Figure(0.0, 1.0, 2, 0.0),
    "right": Figure(-1.0, 1.0, 2, 0.0),
    "up": Figure(-1.0, 1.0, 2, 0.0),
    "painted": Figure(0.0, 1.0, 4, math.nan),
    "veil": Figure(0.0, 1.0, 3, 0.0),
    "aside": Figure(-1e13, 1e13, 1, 0.0),
    "remaining": Figure(-1e13, 1e13, 1, 0.0),
    "detection": Figure(0.0, 1.0, 3, 0.0),
    "elapsed": Figure(0.0, LONGEST_FLIGHT, 2, 0.0),
    "hull": Figure(0.0, 1.0, 3, math.nan),
    "mouth": Figure(0.0, 1.0, 2, 0.0),
    "mood": Figure(-1.0, 1.0, 2, 0.0),
    "beamed": Figure(0.0, 1.0, 3, math.nan),
}


class NotJsonError(InputError):
    """A line that is not even JSON, as a line that was cut off is not."""


def to_line(table: Table) -> str:
    return json.dumps(table, separators=(",", ":"), allow_nan=False) + "\n"


def from_line(line: str) -> Any:
    too_deep = InputError(f"lists and objects may nest at most {DEEPEST} deep.")
    try:
        value = json.loads(line, object_pairs_hook=_lower_keys)
    except json.JSONDecodeError as error:
        cure = _cure(line[: error.pos].rstrip(), line[error.pos :])
        raise NotJsonError(f"this is not JSON, from column {error.pos + 1} on. {cure}") from None
    except RecursionError:
        raise too_deep from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has far too many digits.") from None
    level = [value]
    for _ in range(DEEPEST + 1):
        holders = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        if not holders:
            return value
        level = [inner for holder in holders for inner in holder]
    raise too_deep


def _cure(before: str, after: str) -> str:
    """For JSON that goes wrong between these two."""
    if re.search("[0-9],$", before) and after[:1].isdigit():
        return "Write a decimal point, not a comma."
    if after.startswith(",") or (before.endswith(",") and after.startswith(("}", "]"))):
        return "Delete the stray comma."
    return "Mend or delete the line." if after else "Each object must be whole on one line."


def whole(value: object) -> Any:
    """JSON has one kind of number, and some programs write 8 as 8.0."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def _lower_keys(pairs: list[tuple[str, Any]]) -> Table:
    table: Table = {}
    for key, value in pairs:
        if (name := key.strip().casefold()) in table:
            raise InputError(f"{name!r:.40} is given twice. Keep one.")
        table[name] = value
    return table


def check_table(
    what: str, value: object, keys: Collection[str], needed: Collection[str] = ()
) -> Table:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be an object in {{braces}}, not {value!r:.40}.")
    for key in value:
        if key not in keys:
            choose(key, keys, "key")
    for key in needed:
        if key not in value:
            raise InputError(f"{what} lacks {key!r}. It needs {', '.join(needed)}.")
    return value


def check_list(what: str, value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise InputError(f"{what} must be a list of at most {most:,} items, not {value!r:.40}.")
    return value


def check_flag(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{what} must be true or false, not {value!r:.40}.")
    return value
