"""Keeps the ground round the camera ready to draw: its heights, and its maps on the GPU.

The first level holds the 10 curves ahead and their inter-curves at full detail, and each further
level reaches twice as far with half the detail. A frame waits for the tiles that it shows. The
scout grows those round them, so that turning and flying on find them ready.
"""

import math
from functools import cached_property

import moderngl
import numpy as np

from flyby.ground.cache import TILE, Key, Tiles
from flyby.ground.grid import Ints
from flyby.render.clipmap.contents import Contents
from flyby.render.clipmap.growth import grow
from flyby.render.clipmap.maps import APRON
from flyby.render.clipmap.rings import BLOCK, Rings, store, surface_at
from flyby.render.clipmap.sector import Grade, Sector, keys_of
from flyby.render.clipmap.shadows import Light, Lighting
from flyby.render.clipmap.tiles import COARSEST, apron, maps_of, parent, sea_level
from flyby.render.clipmap.workers import Workers
from flyby.render.gl.resources import Owner
from flyby.render.gl.uniforms import Textures

_LOWEST_EYE = 0.05  # above the surface
_WITH_APRON = TILE + 2 * APRON
_IN_MIST = 600.0  # the reach of a view whose world is being changed, at most
_RENEWED = 5  # tiles in a frame
_NONE = np.empty((0, 3), np.int64)


class Scroller(Owner):
    def __init__(self, ctx: moderngl.Context, grade: Grade, workers: Workers, meshed: bool) -> None:
        """Only a mesh needs exact heights on the GPU. Shadows and reflections do with 16 bits."""
        super().__init__()
        self._exact = meshed
        self._ctx, self.grade, self._workers = ctx, grade, workers
        side, levels = grade
        self._heights = np.zeros((levels, side, side + 8, 2), np.float32)
        self._peaks = np.zeros((levels, side // BLOCK, side // BLOCK), np.float32)
        self.tiles: Tiles | None = None
        self._stored, self._sent, self._painted = (
            Contents(COARSEST + 1, grade.across) for _ in range(3)
        )
        self._outdated = _NONE  # tiles of the last ground, still in the rings
        self._under: tuple[object, ...] | None = None
        self.textures = Textures()

    def turn_to(self, tiles: Tiles, sector: Sector, patient: bool) -> bool:
        """Names the ground for the next `load`, and returns whether the rings lost any tiles.

        Unless `patient`, ground that differs only where mist hides it comes in a little at a time.
        """
        contents = self._stored, self._painted
        if tiles is not self.tiles:
            parting = -math.inf
            if self.tiles:
                tiles.take_over(self.tiles)
                parting = self.tiles.source.description.parting(tiles.source.description)
            gently = parting > sector.z and sector.reach < _IN_MIST
            self._outdated = sector.tiles[::-1] if gently else _NONE
            for each in contents:
                each.keep_only(self._outdated)
            self._sent.clear()  # shadows are traced over these
            self.tiles = tiles
        elif not len(self._outdated):
            return False
        count = len(self._outdated) if patient else _RENEWED
        for each in contents:
            each.drop(self._outdated[:count])
        self._outdated = self._outdated[count:]
        return True

    def load(self, sector: Sector, *, swept: bool, on_gpu: bool, painted: bool) -> None:
        """Loads a sector's heights, for the processor if `swept` and for the GPU, and its maps."""
        assert self.tiles
        tiles = self.tiles
        unstored = self._stored.lacks(sector.tiles) if swept else _NONE
        unsent = self._sent.lacks(sector.with_ancestors) if on_gpu else _NONE
        unpainted = self._painted.lacks(sector.tiles) if painted else _NONE
        if len(missing := unpainted if painted else unstored if swept else unsent):
            grow(tiles, keys_of(missing), painted, self._workers.each)
        if len(unstored):
            self._store(tiles, unstored)
        if len(unsent):
            self._send(tiles, unsent)
        if len(unpainted):
            self._paint(tiles, unpainted)

    def rings(self, sector: Sector, altitude: float, swept: bool) -> Rings:
        """Unless they are `swept`, they need to hold only the ground under the eye."""
        assert self.tiles
        lap, sea = self.grade.lap, sea_level(self.tiles.source)
        under = (
            self.tiles,
            sector.x // TILE,
            sector.z // TILE,
            (sector.x + 1) // TILE,
            (sector.z + 1) // TILE,
        )
        if not swept and under != self._under:
            self._store(self.tiles, self._stored.lacks(sector.underfoot))
        self._under = None if swept else under
        eye = math.remainder(sector.x, lap), 0.0, math.remainder(sector.z, lap)
        rings = Rings(self._heights, self._peaks, *eye, sector.shape_reach, sector.reach, sea)
        return rings._replace(altitude=max(altitude, surface_at(rings, 0.0, 0.0) + _LOWEST_EYE))

    def light(self, sector: Sector, light: Light, patient: bool) -> None:
        """Lights a sector's maps on the GPU, once they are loaded."""
        assert self.tiles
        sea = sea_level(self.tiles.source)
        self._lighting.update(sector.tiles, light, self.textures, sea, patient)

    def _store(self, tiles: Tiles, missing: Ints) -> None:
        sea = sea_level(tiles.source)
        for key in keys_of(missing):
            level, column, row = key
            own, coarser = apron(tiles, key), apron(tiles, parent(key))
            store(self._heights[level], self._peaks[level], own, coarser, column, row, sea)
        self._stored.holds(missing)

    def _send(self, tiles: Tiles, missing: Ints) -> None:
        lowest, highest = tiles.source.bounds
        span, least = (1.0, 0.0) if self._exact else (2.0 * (highest - lowest) + 600, lowest - 200)
        for key in keys_of(missing):
            heights = apron(tiles, key)
            if not self._exact:
                heights = ((heights - least) * (65535 / span)).clip(0, 65535).astype(np.uint16)
            self._height_map.write(heights, self._area(key, _WITH_APRON))
        self.textures = self.textures._replace(heights=self._height_map, height_span=(span, least))
        self._sent.holds(missing)

    def _paint(self, tiles: Tiles, missing: Ints) -> None:
        (shape, paint), lighting = self._maps, self._lighting
        lighting.forget(missing)
        for key in keys_of(missing):
            area = self._area(key, TILE)
            for texture, texels in zip(self._maps, maps_of(tiles, key), strict=True):
                texture.write(texels, area)
        self.textures = self.textures._replace(
            shape=shape, paint=paint, lit=lighting.lit, skylines=lighting.skylines
        )
        self._painted.holds(missing)

    def _area(self, key: Key, side: int) -> tuple[int, int, int, int, int, int]:
        (level, column, row), across = key, self.grade.across
        return column % across * side, row % across * side, level, side, side, 1

    @cached_property
    def _height_map(self) -> moderngl.TextureArray:
        """See shaders/lib/heights.glsl."""
        side = self.grade.across * _WITH_APRON
        texture = self.add(
            self._ctx.texture_array(
                (side, side, COARSEST + 1), 1, dtype="f4" if self._exact else "nu2"
            )
        )
        texture.repeat_x = texture.repeat_y = False
        return texture

    @cached_property
    def _maps(self) -> list[moderngl.TextureArray]:
        side, levels = self.grade
        return [self.add(self._ctx.texture_array((side, side, levels), 4)) for _ in range(2)]

    @cached_property
    def _lighting(self) -> Lighting:
        return self.add(Lighting(self._ctx, self.grade))
