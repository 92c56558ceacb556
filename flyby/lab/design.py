"""A terrain in the making: its changes, their undoing, and its file."""

import math
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from flyby.base.constants import SAMPLES
from flyby.base.errors import FlybyError
from flyby.base.files import replacing
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.file import to_short_toml
from flyby.ground.terrains.kind import Palette, Terrain
from flyby.ground.terrains.settings import rules
from flyby.recording.captures import new_capture

RULES = rules(Terrain) | rules(Palette)
_APART = 8  # the least that a Terrain allows between two vertices

# Displacement outweighs the relief here, so that each round can be seen.
FIRST_TERRAIN = replace(
    TERRAINS["mountains"],
    name="rugged mountains",
    hurst=0.9,
    roughness=9.0,
    distribution="gaussian",
    positions=(28, 108, 190, 256, 322, 404, 476),
    heights=(44, 70, 30, 0, 26, 72, 38),
    meander=16,
    rounding=0,
    calm_below=0,
    ridges=24,
    gullies=2.4,
    # Under more clouds, their shadows would hide the ground's own.
    colours=replace(
        TERRAINS["mountains"].colours, high_from=44, snow_from=66, haze=0.4, clouds=0.1
    ),
)


def value_of(terrain: Terrain, key: str) -> Any:
    return getattr(terrain.colours if key in rules(Palette) else terrain, key)


class Design:
    """Changes show at once, and all those up to the next `settle` are undone as one."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = self.base = self.opened = terrain
        self.path: Path | None = None  # where it was last saved
        self._history, self._at = [(terrain, terrain)], 0  # each with its base
        self._safe = {terrain}  # those that can be had again
        self._spare: Path | None = None  # where it was last rescued
        self._written: dict[Path, Terrain] = {}

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._history) - 1

    def set(self, key: str, value: Any) -> None:
        terrain = self.terrain
        if key in rules(Palette):
            key, value = "colours", replace(terrain.colours, **{key: value})
        self.terrain = replace(terrain, **{key: value})

    def set_vertex(self, key: str, vertex: int, value: float) -> None:
        """As near to the value as the key's limits and the neighbouring vertices allow."""
        values, low, high = list(value_of(self.terrain, key)), RULES[key].low, RULES[key].high
        if key == "positions":
            around = [values[-1] - SAMPLES, *values, values[0] + SAMPLES]
            low = max(low, math.ceil(around[vertex] + _APART))
            high = min(high, math.floor(around[vertex + 2] - _APART))
        if low <= high:
            values[vertex] = min(max(value, low), high)
            self.set(key, values)

    def settle(self) -> None:
        if (self.terrain, self.base) != self._history[self._at]:
            self._at += 1
            self._history[self._at :] = [(self.terrain, self.base)]

    def undo(self) -> None:
        self._go(-1)

    def redo(self) -> None:
        self._go(1)

    def start_from(self, terrain: Terrain) -> None:
        """This too can be undone."""
        self.settle()
        self.terrain = self.base = terrain
        self._spare = None
        self._safe.add(terrain)
        self.settle()

    def would_replace(self, path: Path) -> bool:
        """Whether something is there, other than what this design last wrote."""
        return os.path.lexists(path) and not self._is_own(path)

    def save(self, path: Path) -> None:
        self._write(path)
        self.path = path

    def rescue(self) -> str | None:
        """Keeps unsaved changes in a spare file, or failing that in the message that it returns."""
        if self.terrain in self._safe or self.terrain in self._on_disk():
            return None
        try:
            if self._spare and self._spare != self.path and self._is_own(self._spare):
                self._write(self._spare)
            else:
                with new_capture(".toml") as path:
                    self._write(path)
                self._spare = path
        except FlybyError as error:
            return f"{error} This is your terrain:\n{to_short_toml(self.terrain)}"
        return f"Your terrain is kept as {self._spare}"

    def _on_disk(self) -> list[Terrain]:
        return [terrain for path, terrain in self._written.items() if self._is_own(path)]

    def _is_own(self, path: Path) -> bool:
        with suppress(OSError, KeyError):
            return to_short_toml(self._written[path]).encode() == path.read_bytes()
        return False

    def _write(self, path: Path) -> None:
        with replacing(path) as scratch:
            scratch.write_bytes(to_short_toml(self.terrain).encode())
        self._written[path] = self.terrain
        self._safe = set(TERRAINS.values())  # it may have replaced the file that was opened

    def _go(self, by: int) -> None:
        self.settle()
        self._at = min(max(self._at + by, 0), len(self._history) - 1)
        self.terrain, self.base = self._history[self._at]
