"""Grows tiles into the cache: those that a frame waits for, and those that it may soon want."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from flyby.ground.cache import TILE, Key, Tiles
from flyby.render.clipmap.rings import tiles_in_view
from flyby.render.clipmap.sector import Sector, keys_of
from flyby.render.clipmap.tiles import COARSEST, around, heights_of, maps_of, parent, trees_of
from flyby.render.clipmap.workers import Errands, Workers

Each = Callable[[Callable[[Key], object], list[Key]], None]
_Outlook = tuple[float, float, float]  # a place and a heading

_ASIDE = 0.12  # radians either side of the view that it grows, if not all round
_LOOK_AHEAD = 40  # samples beyond a level's reach that the background grows
_SCOUT_EVERY = 12.0  # samples of flight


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

    def __init__(self, workers: Workers) -> None:
        self._workers, self._errands = workers, Errands("flyby-prepare")
        self._wanted: tuple[Tiles, bool] | None = None
        self._sector: Sector | None = None

    def ready(self, tiles: Tiles, sector: Sector, painted: bool, hurry: bool) -> bool:
        """To `hurry` takes every core. A view that moves on meanwhile counts as the same."""
        last = self._sector
        same = last and (last.grade, last.reach) == (sector.grade, sector.reach)
        if (tiles, painted) != self._wanted or not same or not self._errands.busy:
            shelf, keys = maps_of if painted else heights_of, keys_of(sector.tiles)
            done = (tiles, painted) == self._wanted and same
            missing = [key for key in keys if not shelf.holds(tiles, key)]
            if len(missing) <= (len(keys) // 20 if done else 0):
                self._errands.check()
                return True
            self._wanted, self._sector = (tiles, painted), sector
            self._errands.start(self._grow(tiles, sector, painted, hurry))
        return False

    def release(self) -> None:
        self._errands.release()

    def _grow(self, tiles: Tiles, sector: Sector, painted: bool, hurry: bool) -> Iterator[None]:
        def each(work: Callable[[Key], object], keys: list[Key]) -> None:
            def unless_given_up(key: Key) -> None:
                if self._sector is sector and self._errands.wanted:
                    work(key)

            if hurry:
                self._workers.each(unless_given_up, keys)
            else:
                for key in keys:
                    unless_given_up(key)

        grow(tiles, keys_of(sector.tiles), painted, each)
        yield


class Scout:
    """Grows the ground round a flight in the background, those tiles ahead first."""

    def __init__(self) -> None:
        self._errands = Errands("flyby-ahead")
        self._task: tuple[object, ...] = ()
        self._looked: dict[int, _Outlook] = {}  # from where each level was last finished
        self._begun: _Outlook | None = None

    def follow(
        self, tiles: Tiles, sector: Sector, painted: bool, wooded: bool, all_round: bool
    ) -> None:
        """One picture needs no more than it shows, so this starts at a world's second.

        Only a window, which may turn at once and must not wait, needs it `all_round`.
        """
        all_round &= sector.zoom <= 1.0  # or the circle would not fit into the cache
        task = tiles, sector.grade, painted, all_round
        if task != self._task:
            self._errands.start(iter(()))
            self._task, self._looked = task, {}
            return
        left, right = sector.headings
        now = sector.x, sector.z, 0.0 if all_round else (left + right) / 2
        # A long errand is begun again now and then, so that what lies just ahead comes first.
        if self._errands.busy and not _has_moved(self._begun, now, 0):
            return
        looked, every = self._looked, COARSEST + 1 if painted else sector.levels + 1
        levels = [n for n in range(min(every, COARSEST + 1)) if _has_moved(looked.get(n), now, n)]

        def errand() -> Iterator[object]:
            headings = (-math.pi, math.pi) if all_round else (left - _ASIDE, right + _ASIDE)
            yield from _ahead(tiles, sector, headings, levels, painted, wooded)
            looked.update(dict.fromkeys(levels, now))

        if levels:
            self._begun = now
            self._errands.start(errand())

    def release(self) -> None:
        self._errands.release()


def _has_moved(then: _Outlook | None, now: _Outlook, level: int) -> bool:
    if not then or abs(then[2] - now[2]) > _ASIDE / 2:
        return True
    return math.dist(then[:2], now[:2]) > _SCOUT_EVERY * (1 << level)


def _ahead(
    tiles: Tiles,
    sector: Sector,
    headings: tuple[float, float],
    levels: list[int],
    painted: bool,
    wooded: bool,
) -> Iterator[object]:
    """Asking after what is already there keeps that in the cache."""

    def turn(key: Key) -> float:
        side = TILE << key[0]
        way = math.atan2(key[1] + 0.5 - sector.x / side, key[2] + 0.5 - sector.z / side)
        return abs(math.remainder(way - sum(sector.headings) / 2, math.tau))

    def ring(level: int, margin: float) -> list[Key]:
        step, sharp = 1 << level, sector.sharp_reach if level < sector.levels - 1 else math.inf
        radius = min(sharp, sector.reach / step) + margin
        found = tiles_in_view(sector.x / step, sector.z / step, 1, 1, radius, radius, *headings)
        return [(level, column, row) for _, column, row in found.tolist()]

    missing = []
    for level in levels:
        for key in ring(level, _LOOK_AHEAD + 1.5 * TILE):
            heights_of.holds(tiles, key)
        if level >= sector.levels:  # it only casts shadows, or is what the last level blends into
            missing += ring(level, _LOOK_AHEAD)
        else:
            shelf = maps_of if painted else heights_of
            missing += [key for key in ring(level, _LOOK_AHEAD) if not shelf.holds(tiles, key)]
        yield None
    for key in sorted(missing, key=turn):
        for beside in around(key):
            yield heights_of(tiles, beside)
        if painted and key[0] < sector.levels:
            yield maps_of(tiles, key)
        if wooded and key[0] == 0:
            yield trees_of(tiles, key)
