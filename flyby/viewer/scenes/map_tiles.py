"""Makes a map's tiles and finds its places in the background. Asking never waits."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from itertools import zip_longest

import numpy as np

from flyby.director.places import DISTRICT, District, Finder, Place, districts
from flyby.ground.hillshade import hillshade
from flyby.ground.world import World
from flyby.hud.landmap import MapView
from flyby.model.page import Atlas, Batch, Page

_Key = tuple[int, int, int]  # a tile's level, column and row. Its samples lie 2 ** level apart.
_Made = Atlas | tuple[Place, ...]
_Make = Callable[[], _Made]

_TILE = 128  # samples along a side, with one more all round so that neighbours blend
_COARSEST = 8
_SKETCHED = 2  # levels coarser, at which a view is made first
_SHARPEST = 0.8  # pixels to a sample
_KEPT_TILES = 640  # 43 MB
_SHIFT = 0.5  # seconds
_MOST_DISTRICTS = 300  # from the middle of a view
_PAPER = (0.13, 0.15, 0.17)
_CORNER = np.dtype([("pixel", "f4", 2), ("place", "f4", 2), ("ink", "u4")])


def _tile(world: World, key: _Key) -> Atlas:
    level, column, row = key
    side, corner = _TILE + 2, ((index * _TILE - 1) << level for index in (column, row))
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[..., :3] = hillshade(world.source, next(corner), next(corner), side, side, 1 << level)
    return Atlas((side, side), pixels.tobytes())


def _covering(view: MapView, level: int) -> list[_Key]:
    """From the middle outwards."""
    side = _TILE << level
    left, near, right, far = (math.floor(edge / side) for edge in view.bounds)
    keys = [(level, i, j) for j in range(near, far + 1) for i in range(left, right + 1)]
    middle = view.x / side - 0.5, view.distance / side - 0.5
    return sorted(keys, key=lambda key: math.dist(key[1:], middle))


class MapTiles:
    def __init__(self, world: World) -> None:
        self.world, self._finder = world, Finder(world.source)
        self._tiles: OrderedDict[Hashable, Atlas] = OrderedDict()
        self._found: dict[Hashable, tuple[Place, ...]] = {}
        self._wanted: list[tuple[Hashable, _Make]] = []  # the most urgent first
        self._made: dict[Hashable, _Made] = {}  # and not yet taken in
        self._job: Future[None] | None = None

    def work(self, view: MapView, begin: Callable[[Callable[[], None]], Future[None]]) -> None:
        """Takes in what has been made, and `begin`s a job for what a view still lacks."""
        for key in list(self._made):
            self._keep(key, self._made[key])
            del self._made[key]
        self._wanted = self._lacking(view)
        if self._job and self._job.done():
            self._job.result()
            self._job = None
        if self._wanted and not self._job:
            self._job = begin(self._make_wanted)

    def rest(self) -> None:
        self._wanted = []

    def _make_wanted(self) -> None:
        """For a while only, as others may be waiting for the thread."""
        end = time.monotonic() + _SHIFT
        while time.monotonic() < end and (wanted := self._wanted):
            key, make = wanted.pop(0)
            if not any(key in done for done in (self._made, self._tiles, self._found)):
                self._made[key] = make()

    def places(self, view: MapView) -> list[Place]:
        """Those that have been found."""
        return [place for near in self._districts(view) for place in self._found.get(near, ())]

    def page(self, view: MapView) -> Page:
        """A tile that is not yet made shows part of a coarser one."""
        corners, batches = [], []
        for level, column, row in _covering(view, self._level(view)):
            coarser = ((level + up, column >> up, row >> up) for up in range(_COARSEST + 1))
            if key := next((key for key in coarser if key in self._tiles), None):
                self._tiles.move_to_end(key)
                batches.append(Batch(6, (0, 0, *view.size), self._tiles[key]))
                for i, j in ((0, 0), (1, 0), (0, 1), (1, 1)):
                    x, distance = (column + i) * _TILE << level, (row + j) * _TILE << level
                    u, v = (
                        (at / (1 << key[0]) - index * _TILE + 1.5) / (_TILE + 2)
                        for at, index in zip((x, distance), key[1:], strict=True)
                    )
                    corners.append((view.pixel(x, distance), (u, 1.0 - v), 0xFFFFFFFF))
        indices = 4 * np.arange(len(batches))[:, None] + [0, 1, 2, 2, 1, 3]
        vertices = np.array(corners, _CORNER).tobytes()
        return Page(vertices, indices.astype("u4").tobytes(), tuple(batches), _PAPER)

    def _level(self, view: MapView) -> int:
        """A large window has larger pixels, so that its tiles fit in memory."""
        pixels = max(_SHARPEST, math.sqrt(view.size[0] * view.size[1] / 3e6))
        return min(max(math.ceil(math.log2(pixels * view.scale)), 0), _COARSEST)

    def _districts(self, view: MapView) -> list[District]:
        middle = view.x / DISTRICT - 0.5, view.distance / DISTRICT - 0.5
        return sorted(districts(*view.bounds), key=partial(math.dist, middle))[:_MOST_DISTRICTS]

    def _lacking(self, view: MapView) -> list[tuple[Hashable, _Make]]:
        """A sketch of it all, and then tiles and places by turns, from the middle outwards."""

        def tiles(level: int) -> list[tuple[Hashable, _Make]]:
            keys = (key for key in _covering(view, level) if key not in self._tiles)
            return [(key, partial(_tile, self.world, key)) for key in keys]

        fine = tiles(level := self._level(view))
        unsearched = (near for near in self._districts(view) if near not in self._found)
        searches = [(near, partial(self._finder.district, near)) for near in unsearched]
        turns = zip_longest(fine[::2], fine[1::2], searches)
        sketch = tiles(level + _SKETCHED) if fine else []
        return sketch + [job for turn in turns for job in turn if job]

    def _keep(self, key: Hashable, made: _Made) -> None:
        if isinstance(made, Atlas):
            self._tiles[key] = made
            if len(self._tiles) > _KEPT_TILES:
                self._tiles.popitem(last=False)
        else:
            self._found[key] = made
