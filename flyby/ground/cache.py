"""The one cache of ground: square tiles, shared by `World`'s questions and by every renderer.

On level `n` the samples lie `2 ** n` units apart, and level 0 is exact. The limits hold for the
whole process, however many worlds it keeps. Any thread may ask. Two may make the same tile at once,
which wastes time but does no harm.
"""

import itertools
import weakref
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from flyby.base.constants import SAMPLES
from flyby.ground.source import Patch, Source

TILE = 64  # samples along a side
Key = tuple[int, int, int]  # a tile's level, column and row
_Value = TypeVar("_Value")
_REACH = 1.6  # tiles beyond its own first row that anything made of a tile may depend on

_owners = itertools.count()
_shelves: list["Shelf[Any]"] = []


class Shelf(Generic[_Value]):
    """One kind of thing that is made for each tile. Beyond `most`, the least used are dropped."""

    def __init__(self, make: Callable[["Tiles", Key], _Value], most: int) -> None:
        self._make, self._most = make, most
        self._kept: OrderedDict[tuple[int, Key], _Value] = OrderedDict()
        _shelves.append(self)

    def __call__(self, tiles: "Tiles", key: Key) -> _Value:
        name = tiles.owner, key
        try:
            self._kept.move_to_end(name)
            return self._kept[name]
        except KeyError:
            pass
        self._kept[name] = value = self._make(tiles, key)
        self._trim()
        return value

    def holds(self, tiles: "Tiles", key: Key) -> bool:
        """Asking counts as a use."""
        try:
            self._kept.move_to_end((tiles.owner, key))
        except KeyError:
            return False
        return True

    def spare(self, tiles: "Tiles", key: Key) -> None:
        """Makes it the first to be dropped."""
        with suppress(KeyError):
            self._kept.move_to_end((tiles.owner, key), last=False)

    def share(self, giver: int, taker: int, parting: float) -> None:
        kept = self._kept
        for name in list(kept):  # not its items, in listing which another thread may get a turn
            owner, key = name
            same = owner == giver and (key[2] + _REACH) * (TILE << key[0]) < parting
            if same and (value := kept.get(name)) is not None:
                kept[taker, key] = value
        self._trim()

    def forget(self, owner: int) -> None:
        for name in list(self._kept):
            if name[0] == owner:
                self._kept.pop(name, None)

    def _trim(self) -> None:
        with suppress(KeyError):
            while len(self._kept) > self._most:
                self._kept.popitem(last=False)


def _forget(owner: int) -> None:
    for shelf in _shelves:
        shelf.forget(owner)


class Tiles:
    """One source's share of the cache, which is freed with it."""

    def __init__(self, source: Source) -> None:
        self.source, self.owner = source, next(_owners)
        self._givers = {self.owner}
        weakref.finalize(self, _forget, self.owner).atexit = False

    def take_over(self, earlier: "Tiles") -> None:
        """Shares the tiles of another ground, as far as the two are the same."""
        if earlier.owner not in self._givers:
            self._givers.add(earlier.owner)
            parting = earlier.source.description.parting(self.source.description)
            for shelf in _shelves:
                shelf.share(earlier.owner, self.owner, parting)


def _grow(tiles: Tiles, key: Key) -> Patch:
    level, column, row = key
    if tiles.source.description.wraps:
        lap = column % max(SAMPLES // TILE >> level, 1)
        if lap != column:
            return patch_of(tiles, (level, lap, row))
    corner = column * TILE - 1 << level, row * TILE - 1 << level
    return tiles.source.patch(*corner, TILE + 2, TILE + 2, 1 << level, smooth=level > 0)


KEPT_PATCHES = 512
# A tile's ground and water, with one more sample on every side.
patch_of = Shelf(_grow, KEPT_PATCHES)
