"""Brings a recording, or a screenshot's view, of any version up to today's.

Nothing else knows that there were other versions. A new key whose default changes nothing needs no
case here. What a terrain's table meant in its day is known to `ground/terrains/table.py`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.recording.format import FORMAT, VERSION, Table

_TERRAIN_VERSIONS = {1: 1, 2: 2}  # of the terrains in each earlier version
_VERSION_1_CUT = 4080.0  # units a second


class Migration:
    """For the file that has this header. `header` is what today's flyby would have written."""

    def __init__(self, header: object) -> None:
        if not isinstance(header, dict) or str(header.get("format")).casefold() != FORMAT:
            raise InputError(
                "this is not a flyby recording, which has one JSON object on each line, the first"
                f' with "format": "{FORMAT}". Make one with `flyby --record FILE`.'
            )
        self._version = _checked(header.get("version"))
        implied = {"wraps": True} if self._version == 1 else {}
        self.header: Table = implied | self.event(header) | {"version": VERSION}

    def event(self, event: Table) -> Table:
        """Changes it in place. What is malformed is left for the reader to name."""
        if version := _TERRAIN_VERSIONS.get(self._version):
            for leg in [*_tables(event, "legs"), *_tables(event.get("route"), "legs")]:
                for terrain in _tables(leg, "terrains"):
                    terrain.setdefault("version", version)
        return event

    def poses(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Changes them in place. Version 1 marked no cuts, and measured speed along the flight."""
        if self._version == 1:
            steps, ahead = np.diff(rows["t"]), np.diff(rows["distance"])
            rows["cut"][1:] |= np.hypot(ahead, np.diff(rows["x"])) > _VERSION_1_CUT * steps
            flown = ~rows["cut"][1:] & (steps > 0)
            way, time = (np.pad(part * flown, 1) for part in (ahead, steps))
            speeds = (way[:-1] + way[1:]) / np.maximum(time[:-1] + time[1:], 1e-9)
            np.copyto(rows["speed"], speeds, where=np.isnan(rows["speed"]))
        return rows


def _checked(version: Any) -> int:
    if type(version) in (int, float) and version > VERSION:
        raise InputError(
            f"the format's version is {version!r:.20}, and this flyby reads up to {VERSION}."
            " Upgrade flyby."
        )
    if version is True or version not in range(1, VERSION + 1):
        raise InputError(f"version must be 1 to {VERSION}, without quotes, not {version!r:.40}.")
    return int(version)


def _tables(holder: object, key: str) -> list[Table]:
    items = holder.get(key) if isinstance(holder, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
