"""Grows tiles into the cache: those that a frame waits for, and those of a coming view."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from flyby.ground.cache import Key, Tiles
from flyby.render.clipmap.scout import Outlook, Scout
from flyby.render.clipmap.sector import Sector, keys_of
from flyby.render.clipmap.tiles import COARSEST, around, heights_of, maps_of, parent
from flyby.render.clipmap.workers import Errands, Workers

Each = Callable[[Callable[[Key], object], list[Key]], None]


def grow(tiles: Tiles, keys: list[Key], painted: bool, each: Each) -> None:
    """The tiles, and the neighbours and ancestors that they need. `keys` come level by level."""
    if painted:
        keys = [key for key in keys if not maps_of.holds(tiles, key)]
    if not keys:
        return
    levels = {level: list(some) for level, some in groupby(keys, lambda key: key[0])}
    parents: set[Key] = set()
    # A level's ground is painted while it is still in the cache.
    for level in range(COARSEST + 1):
        own = levels.get(level, [])
        needed = {beside for key in (*own, *parents) for beside in around(key)}
        each(
            partial(heights_of, tiles), sorted(k for k in needed if not heights_of.holds(tiles, k))
        )
        if painted:
            each(partial(maps_of, tiles), own)
        parents = set(map(parent, (*own, *parents) if painted else own))


class Preparer:
    """Grows a view's ground in the background, for a caller who must not wait."""

    def __init__(self, workers: Workers, scout: Scout) -> None:
        self._workers, self._scout, self._errands = workers, scout, Errands("flyby-prepare")
        self._wanted: tuple[Tiles, bool] | None = None
        self._sector: Sector | None = None

    def ready(self, tiles: Tiles, sector: Sector, painted: bool, hurry: bool) -> bool:
        """To `hurry` takes every core. A view that moves on meanwhile counts as the same."""
        last, busy = self._sector, self._errands.busy or self._scout.preparing
        same = last and (last.grade, last.reach) == (sector.grade, sector.reach)
        if (tiles, painted) != self._wanted or not same or not busy:
            shelf, keys = maps_of if painted else heights_of, keys_of(sector.tiles)
            done = (tiles, painted) == self._wanted and same
            missing = [key for key in keys if not shelf.holds(tiles, key)]
            if len(missing) <= (len(keys) // 20 if done else 0):
                self._errands.check()
                return True
            self._wanted, self._sector = (tiles, painted), sector
            if hurry:
                self._errands.start(self._grow(tiles, sector, painted))
            else:
                self._scout.prepare(Outlook(tiles, painted, False, sector))
        self._scout.urge()
        return False

    def release(self) -> None:
        self._errands.release()

    def _grow(self, tiles: Tiles, sector: Sector, painted: bool) -> Iterator[None]:
        def each(work: Callable[[Key], object], keys: list[Key]) -> None:
            def unless_given_up(key: Key) -> None:
                if self._sector is sector and self._errands.wanted:
                    work(key)

            self._workers.each(unless_given_up, keys)

        grow(tiles, keys_of(sector.tiles), painted, each)
        yield
