"""Makes a map's tiles and finds its places in the background. Asking never waits."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any

import numpy as np

from flyby.director.places import DISTRICT, District, Finder, Place, districts
from flyby.ground.hillshade import hillshade
from flyby.ground.world import World
from flyby.hud.landmap import MapView
from flyby.model.page import Atlas, Batch, Page

_Key = tuple[int, int, int]  # a tile's level, column and row. Its samples lie 2 ** level apart.

_TILE = 128  # samples along a side, with one more all round so that neighbours blend
_COARSEST = 8
_SKETCHED = 2  # levels coarser, at which a view is made first
_SHARPEST = 0.8  # pixels to a sample
_KEPT_TILES = 640  # 43 MB
_MOST_WAITING = 3  # jobs, so that a view that has been left is soon forgotten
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


class Surveyor:
    def __init__(self, world: World) -> None:
        self.world, self._finder = world, Finder(world.source)
        self._tiles: OrderedDict[Hashable, Atlas] = OrderedDict()
        self._found: dict[Hashable, tuple[Place, ...]] = {}
        self._waiting: dict[Hashable, Future[Any]] = {}

    def work(self, view: MapView, background: Executor | None) -> bool:
        """Goes on with what a view lacks, and tells if it does. With no `background`, waits."""
        for key, job in list(self._waiting.items()):
            if job.done():
                self._keep(key, self._waiting.pop(key).result())
        lacking = self._lacking(view)
        for key, make in lacking.items():
            if background is None:
                self._keep(key, make())
            elif len(self._waiting) < _MOST_WAITING and key not in self._waiting:
                self._waiting[key] = background.submit(make)
        return bool(lacking)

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

    def _lacking(self, view: MapView) -> dict[Hashable, Callable[[], Any]]:
        level = self._level(view)
        fine = [key for key in _covering(view, level) if key not in self._tiles]
        sketch = _covering(view, level + _SKETCHED) if fine else []
        tiles = [key for key in sketch + fine if key not in self._tiles]
        unsearched = [near for near in self._districts(view) if near not in self._found]
        return {key: partial(_tile, self.world, key) for key in tiles} | {
            near: partial(self._finder.district, near) for near in unsearched
        }

    def _keep(self, key: Hashable, made: Atlas | tuple[Place, ...]) -> None:
        if isinstance(made, Atlas):
            self._tiles[key] = made
            if len(self._tiles) > _KEPT_TILES:
                self._tiles.popitem(last=False)
        else:
            self._found[key] = made
