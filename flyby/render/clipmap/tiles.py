"""Square tiles of ground, grown, painted and lit as they are asked for, from any thread.

On level `n` the samples lie `2 ** n` units apart. Each tile is a pure function of the world, its
place and the light, so the order in which tiles are made never shows in a picture.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.seeds import seed_key
from flyby.ground.paint import linear
from flyby.ground.source import at_sea_level
from flyby.ground.terrains.route import parting_curve
from flyby.ground.world import World
from flyby.render.clipmap.light import (
    APRON,
    TAPS,
    TILE,
    Bytes,
    Singles,
    light_tile,
    shape_tile,
    trace,
)
from flyby.render.clipmap.woods import plant

Key = tuple[int, int, int]  # a tile's level, column and row
_Value = TypeVar("_Value")

COARSEST = 7  # so a shadow reaches 16 * 128 units
# A skyline from `trace` that lies far below every sample.
_OPEN = np.stack([np.full((TILE + 1, TILE + 1), value, np.float32) for value in (-9.0, 0.0)])
# Where each third of an apron comes from in a neighbour, and where it goes.
_THIRDS = (
    (-1, slice(-APRON, None), slice(APRON)),
    (0, slice(None), slice(APRON, -APRON)),
    (1, slice(APRON), slice(-APRON, None)),
)


class Light(NamedTuple):
    azimuth: float  # radians
    elevation: float
    shadows: bool


class Memo(dict[Key, _Value]):
    """Two threads may make the same value at once, which wastes time but does no harm."""

    def fetch(self, key: Key, make: Callable[[Key], _Value]) -> _Value:
        value = self.get(key)
        return self.setdefault(key, make(key)) if value is None else value

    def keep(self, wanted: Callable[[Key], bool]) -> None:
        for key in list(self):
            if not wanted(key):
                self.pop(key, None)


def parent(key: Key) -> Key:
    return key[0] + 1, key[1] >> 1, key[2] >> 1


class Unlit(NamedTuple):
    """What does not depend on the light."""

    shape: Bytes
    paint: Bytes


class Tiles:
    """One world's tiles. Those of an `earlier` world are taken over where the two are the same."""

    def __init__(self, world: World, earlier: "Tiles | None" = None) -> None:
        self.world = world
        self._heights: Memo[Singles] = Memo()
        self._surfaces: Memo[Unlit] = Memo()
        self._trees: Memo[Singles] = Memo()
        if earlier and (earlier.world.seed, earlier.world.wraps) == (world.seed, world.wraps):
            parting = parting_curve(earlier.world.route, world.route) * SPACING
            for memo, old in zip(self._memos, earlier._memos, strict=True):
                memo.update(old.copy())
                memo.keep(lambda key: ((key[2] + 1) * TILE + 2 * APRON << key[0]) < parting)

    @property
    def _memos(self) -> tuple[Memo[Any], ...]:
        return self._heights, self._surfaces, self._trees

    def __contains__(self, key: Key) -> bool:
        return key in self._heights

    def keep(self, wanted: Callable[[Key], bool]) -> None:
        for memo in self._memos:
            memo.keep(wanted)

    def heights(self, key: Key) -> Singles:
        return self._heights.fetch(key, self._grow)

    def apron(self, key: Key) -> Singles:
        """The heights, with APRON more on every side."""
        level, column, row = key
        ground = np.empty((TILE + 2 * APRON,) * 2, np.float32)
        for dz, from_rows, to_rows in _THIRDS:
            for dx, from_columns, to_columns in _THIRDS:
                beside = self.heights((level, column + dx, row + dz))
                ground[to_rows, to_columns] = beside[from_rows, from_columns]
        return ground

    def surface(self, key: Key) -> Unlit:
        return self._surfaces.fetch(key, self._paint)

    def trees(self, key: Key) -> Singles:
        """For a tile of level 0. See `plant`."""
        return self._trees.fetch(key, self._plant)

    def _grow(self, key: Key) -> Singles:
        level, column, row = key
        if self.world.wraps and column != (lap := column % max(SAMPLES // TILE >> level, 1)):
            return self.heights((level, lap, row))
        return self.world.source.patch(
            column * TILE << level, row * TILE << level, TILE, TILE, 1 << level, smooth=True
        ).ground

    def _paint(self, key: Key) -> Unlit:
        (level, column, row), ground = key, self.apron(key)
        rim = slice(APRON - 1, 1 - APRON)
        x, distance = column * TILE << level, row * TILE << level
        colours, _ = self.world.source.paint(
            at_sea_level(ground[rim, rim].copy()), x, distance, 1 << level
        )
        surface = Unlit(*np.empty((2, TILE, TILE, 4), np.uint8))
        shape_tile(ground, colours, float(1 << level), *surface)
        return surface

    def _plant(self, key: Key) -> Singles:
        _, column, row = key
        period = (self.world.route.period or 0) * SPACING
        woods = np.zeros(4)
        for terrain, share in self.world.blend_at((row + 0.5) * TILE):
            woods += share * np.append(linear(terrain.colours.woods), terrain.colours.high_from)
        ground, shape = self.apron(key), self.surface(key).shape
        return plant(ground, shape, woods, self._woods_key, column * TILE, row * TILE, period)

    @cached_property
    def _woods_key(self) -> int:
        return seed_key(self.world.seed, "trees")


class LitTiles:
    """A world's tiles in one light."""

    def __init__(self, tiles: Tiles, light: Light) -> None:
        self.tiles, self.light = tiles, light
        self._lit: Memo[Bytes] = Memo()
        self._skylines: Memo[Singles] = Memo()

    def __contains__(self, key: Key) -> bool:
        return key in self._lit

    def keep(self, wanted: Callable[[Key], bool]) -> None:
        self._lit.keep(wanted)
        self._skylines.keep(wanted)

    def lit(self, key: Key) -> Bytes:
        return self._lit.fetch(key, self._light)

    def _light(self, key: Key) -> Bytes:
        ground, (azimuth, elevation, shadows) = self.tiles.apron(key), self.light
        skyline = self._trace(key, ground, 1) if shadows else _OPEN
        step, elevation = float(1 << key[0]), min(elevation, math.radians(89.9))
        return light_tile(ground, step, *self.tiles.surface(key), skyline, azimuth, elevation)

    def _far_skyline(self, key: Key) -> Singles:
        """Beyond the reach of the finer level's own rays."""
        return self._trace(key, self.tiles.apron(key), TAPS // 2 + 1)

    def _trace(self, key: Key, ground: Singles, first: int) -> Singles:
        level, column, row = key
        beyond = self._skylines.fetch(parent(key), self._far_skyline) if level < COARSEST else _OPEN
        x, z = column % 2 * TILE // 2, row % 2 * TILE // 2
        return trace(ground, float(1 << level), self.light.azimuth, first, beyond, x, z)
