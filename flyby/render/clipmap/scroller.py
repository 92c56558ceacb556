"""Keeps the ground round the camera ready to draw: its heights, and its maps on the GPU.

The first level holds the 10 curves ahead and their inter-curves at full detail, and each further
level reaches twice as far with half the detail. A frame waits for the tiles that it shows. The
rest of the circle is grown in the background, so that turning and flying on find it ready.
"""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import moderngl
import numpy as np

from flyby.base.constants import SPACING
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.render.clipmap.light import TILE
from flyby.render.clipmap.rings import BLOCK, Rings, squares_in_view, store, surface_at
from flyby.render.clipmap.tiles import Key, Light, LitTiles, Tiles, parent
from flyby.render.clipmap.workers import Workers
from flyby.render.gl.resources import Owner

FARTHEST = 12_000.0  # that ground is drawn
_LOWEST_EYE = 0.05  # above the surface
_LOOK_AHEAD = 40  # samples beyond a level's reach that the background grows
_SCOUT_EVERY = 12.0  # units of flight
_FORGET_EVERY = 96.0
_RELIT_AT_ONCE = 48  # tiles in a frame that cannot wait


class Grade(NamedTuple):
    """How much ground is kept, for a size of picture."""

    side: int  # of a ring, in samples
    levels: int

    @property
    def sharp_reach(self) -> float:
        return (self.side - TILE) / 2 - 4

    @property
    def shape_reach(self) -> float:
        """Less, because the mesh overshoots it by the diagonal of a square of 32."""
        return self.sharp_reach - 46

    @property
    def lap(self) -> int:
        """The distance after which every level's ring has come round."""
        return self.side << self.levels - 1


LARGE, SMALL = Grade(1024, 6), Grade(512, 7)


class Scroller(Owner):
    def __init__(self, ctx: moderngl.Context, grade: Grade, workers: Workers) -> None:
        super().__init__()
        self._ctx, self.grade, self._workers = ctx, grade, workers
        side, levels = grade
        self._heights = np.zeros((levels, side, side + 8, 2), np.float32)
        self._peaks = np.zeros((levels, side // BLOCK, side // BLOCK), np.float32)
        self.shape, self.lit = self._ring_texture(4, "f1"), self._ring_texture(4, "f1")
        # What each place in the rings holds, by level, column and row there.
        self._shaped: dict[Key, Key] = {}
        self._painted: dict[Key, tuple[Key, int]] = {}  # with the count of lights so far
        self._lights = 0
        self._lit: LitTiles | None = None
        self._tiles: Tiles | None = None
        # For each level, the last view's tiles if they needed nothing more: as bytes, and as keys.
        self._settled: dict[int, tuple[bytes, set[Key]]] = {}
        self._settled_in: Light | None = None
        self._scouted: tuple[object, float, float] | None = None
        self._forgot_at = 0.0, 0.0
        self._frames = 0  # in this world

    @property
    def tiles(self) -> Tiles:
        assert self._tiles
        return self._tiles

    @cached_property
    def height_map(self) -> moderngl.TextureArray:
        """The rings' heights on the GPU, which only the mesh and reflections need."""
        texture, side = self._ring_texture(2, "f4"), self.grade.side
        for level, ring in enumerate(self._heights):
            texture.write(ring[:, :side].copy(), (0, 0, level, side, side, 1))
        return texture

    def follow(
        self,
        world: World,
        camera: Camera,
        headings: tuple[float, float],
        reach: float,
        light: Light | None,
        patient: bool,
    ) -> Rings:
        """Loads what lies between two headings: its heights, and with a `light` its maps.

        Unless `patient`, tiles that are lit from elsewhere take a few frames to catch up.
        """
        self._change_to(world, light)
        x, z = place_of(world, camera)
        self._load(self._squares(x, z, headings, reach, 0), light, patient)
        self._scout(x, z, sum(headings) / 2, light is not None, FARTHEST if light else reach)

        lap, shape_reach = self.grade.lap, self.grade.shape_reach
        rings = Rings(self._heights, self._peaks, x % lap, 0.0, z % lap, shape_reach, reach)
        lowest = surface_at(rings, 0.0, 0.0) + _LOWEST_EYE
        return rings._replace(altitude=max(camera.altitude, lowest))

    def _change_to(self, world: World, light: Light | None) -> None:
        if self._tiles is None or world is not self._tiles.world:
            self._workers.meanwhile(iter(()))
            self._tiles, self._lit, self._settled = Tiles(world, self._tiles), None, {}
            self._shaped.clear()
            self._painted.clear()
            self._frames = 0
        if light and (self._lit is None or light != self._lit.light):
            self._lit = LitTiles(self._tiles, light)
            self._lights += 1

    def _squares(
        self, x: float, z: float, headings: tuple[float, float], reach: float, extra: int
    ) -> list[np.ndarray]:
        """The tiles of each level that is used within `reach`."""
        squares = []
        for level in range(self.grade.levels):
            step = 1 << level
            radius = min(self.grade.sharp_reach, reach / step) + 3.0 + extra
            squares.append(squares_in_view(x / step, z / step, TILE, radius, *headings))
            if reach < 0.5 * self.grade.shape_reach * step:
                break
        return squares

    def _slot(self, key: Key) -> Key:
        across = self.grade.side // TILE
        return key[0], key[1] % across, key[2] % across

    def _area(self, key: Key) -> tuple[int, int, int, int, int, int]:
        level, column, row = self._slot(key)
        return column * TILE, row * TILE, level, TILE, TILE, 1

    def _load(self, squares: list[np.ndarray], light: Light | None, patient: bool) -> None:
        """Looks only at the tiles that have come into view, which on most frames are few."""
        view = self._settled if light == self._settled_in else {}
        self._settled, self._settled_in, keys = {}, light, []
        for level, some in enumerate(squares):
            before, loaded = view.get(level, (b"", set()))
            if (now := some.tobytes()) != before:
                wanted = _keys(some, level)
                keys += [key for key in wanted if key not in loaded]
                view[level] = now, set(wanted)
        self._load_heights(keys)
        if light is None or self._load_maps(keys, patient):
            self._settled = view

    def _load_heights(self, keys: list[Key]) -> None:
        tiles = self.tiles
        missing = [key for key in keys if self._shaped.get(self._slot(key)) != key]

        def put(key: Key) -> None:
            level, column, row = key
            own, coarser = tiles.apron(key), tiles.apron(parent(key))
            store(self._heights[level], self._peaks[level], own, coarser, column, row)

        for key in missing:
            self._shaped.pop(self._slot(key), None)  # in case of an interrupt
        if len(missing) > _RELIT_AT_ONCE:  # or threads would grow the same neighbours
            around = [(dx, dz) for dz in (-1, 0, 1) for dx in (-1, 0, 1)]
            wanted = {(n, i + dx, j + dz) for n, i, j in missing for dx, dz in around}
            self._workers.each(tiles.heights, sorted(wanted))
        self._workers.each(put, missing)
        for key in missing:
            if "height_map" in vars(self):
                x, z, level, *_ = area = self._area(key)
                self.height_map.write(self._heights[level, z : z + TILE, x : x + TILE].copy(), area)
            self._shaped[self._slot(key)] = key

    def _load_maps(self, keys: list[Key], patient: bool) -> bool:
        """Returns whether all are up to date."""
        assert self._lit
        absent, stale = [], []
        for key in keys:
            held, lights = self._painted.get(self._slot(key), (None, 0))
            if held != key:
                absent.append(key)
            elif lights != self._lights:
                stale.append((lights, key))
        relit = [key for _, key in sorted(stale)[: None if patient else _RELIT_AT_ONCE]]
        self._workers.each(self._lit.lit, [key for key in absent + relit if key not in self._lit])
        for key in absent:
            self._painted.pop(self._slot(key), None)
            self.shape.write(self.tiles.surface(key).shape, self._area(key))
        for key in absent + relit:
            self.lit.write(self._lit.lit(key), self._area(key))
            self._painted[self._slot(key)] = key, self._lights
        return len(relit) == len(stale)

    def _scout(self, x: float, z: float, heading: float, lit: bool, reach: float) -> None:
        """Every few units, sets the background on the whole circle. One picture needs no more."""
        self._frames += 1
        last, errand = self._scouted, (self._tiles, lit)
        moved = not last or last[0] != errand or math.dist(last[1:], (x, z)) > _SCOUT_EVERY
        if moved and self._frames > 1:
            self._scouted = errand, x, z
            self._workers.meanwhile(self._grow_round(x, z, heading, lit, reach))

    def _grow_round(
        self, x: float, z: float, heading: float, lit: bool, reach: float
    ) -> Iterator[object]:
        """Forgets what is left behind, and then grows a tile at each step, those ahead first."""
        tiles, lit_tiles = self.tiles, self._lit
        kept = self.grade.sharp_reach / TILE + 3.5

        def offset(key: Key) -> tuple[float, float]:
            side = TILE << key[0]
            return key[1] + 0.5 - x / side, key[2] + 0.5 - z / side

        def turn(key: Key) -> float:
            return abs(math.remainder(math.atan2(*offset(key)) - heading, math.tau))

        def near(key: Key) -> bool:
            return math.hypot(*offset(key)) < kept

        if math.dist(self._forgot_at, (x, z)) > _FORGET_EVERY:
            self._forgot_at, near = (x, z), cache(near)
            tiles.keep(near)
            if lit_tiles:
                lit_tiles.keep(near)
        circle = self._squares(x, z, (-math.pi, math.pi), reach, _LOOK_AHEAD)
        keys = [key for level, some in enumerate(circle) for key in _keys(some, level)]
        if lit and lit_tiles:
            for key in sorted((key for key in keys if key not in lit_tiles), key=turn):
                yield lit_tiles.lit(key) if lit_tiles is self._lit else tiles.surface(key)
        else:
            for key in sorted((key for key in keys if key not in tiles), key=turn):
                yield tiles.apron(key)

    def _ring_texture(self, components: int, dtype: str) -> moderngl.TextureArray:
        side, levels = self.grade
        return self.add(self._ctx.texture_array((side, side, levels), components, dtype=dtype))


def place_of(world: World, camera: Camera) -> tuple[float, float]:
    """The camera's x and distance. A world that repeats is drawn from its first lap."""
    period = (world.route.period or 0) * SPACING
    return camera.x, camera.distance % period if period else camera.distance


def _keys(squares: np.ndarray, level: int) -> list[Key]:
    return [(level, column, row) for column, row in squares.tolist()]
