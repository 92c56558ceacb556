"""Lights the rings' tiles on the GPU, for any sun.

How high the skyline stands depends on the sun's azimuth alone. So it is traced at every second
degree and kept, and a moving sun costs only the cheap pass that compares its height with the two
skylines either side of it.
"""

import math
from typing import Any, NamedTuple

import moderngl
import numpy as np

from flyby.ground.cache import TILE
from flyby.ground.grid import Ints
from flyby.render.clipmap.contents import Contents
from flyby.render.clipmap.maps import APRON, SHORE_RANGE, TAPS
from flyby.render.clipmap.rings import MORPH_FROM
from flyby.render.clipmap.sector import Grade
from flyby.render.clipmap.tiles import COARSEST
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.uniforms import Textures, Vec3

_GUARD = 4  # rows between two levels of the atlases; the first repeats the level's own first
_BEARINGS = 180  # for which skylines are traced
_NONE = -1
_BATCH_SIDE = 16  # tiles across the canvases that pass a skyline from coarse to fine
_STAGES = (2, 1, 0)  # how many levels above the tile's own each traces
_AT_ONCE, _TRACE_COST = 96, 5  # tiles lit in a frame that cannot wait, and what a trace counts for

MAP_DEFINES: dict[str, Any] = {
    "TILE": TILE,
    "APRON": APRON,
    "GUARD": _GUARD,
    "SHORE_RANGE": SHORE_RANGE,
    "MORPH_FROM": MORPH_FROM,
}


class Light(NamedTuple):
    azimuth: float  # degrees
    elevation: float
    shadows: bool

    @property
    def odd_share(self) -> float:
        """How far it lies from the even bearing beside it to the odd one."""
        return 1.0 - abs(self.azimuth * _BEARINGS / 360.0 % 2.0 - 1.0)


def lit_rows(side: int, levels: int) -> Vec3:
    """As shares of the `lit` map's height: a ring, from one level to the next, and half a texel."""
    height = levels * (side + _GUARD)
    return side / height, 1 / levels, 0.5 / height


class Lighting(Owner):
    """Keeps the `lit` map. Tiles are rows of level, column and row."""

    def __init__(self, ctx: moderngl.Context, grade: Grade) -> None:
        super().__init__()
        side, levels = self._grade = grade
        self._side, size = side, (side, levels * (side + _GUARD))
        self._skylines, self._lit = self.add(Canvas(ctx)), self.add(Canvas(ctx, smooth=True))
        self._skylines.sized(size)
        self._lit.sized(size)
        self._lit.texture.repeat_x = True
        self._between = {}
        for stage in _STAGES[:-1]:
            self._between[stage] = self.add(Canvas(ctx, 2, "f4", smooth=True))
            self._between[stage].sized((_BATCH_SIDE * ((TILE >> stage) + 1),) * 2)
        self._tiles = self.add(ctx.buffer(reserve=12, dynamic=True))
        defines = MAP_DEFINES | {"TAPS": TAPS, "COARSEST": COARSEST, "BATCH": _BATCH_SIDE}
        self._passes = {}
        for stage in (*_STAGES, _NONE):
            name = "clipmap/light.frag" if stage == _NONE else "clipmap/skyline.frag"
            made = self.add(Pass(ctx, name, "clipmap/tile.vert", STAGE=stage, **defines))
            array = ctx.vertex_array(made.program, [(self._tiles, "3i/i", "given_tile")])
            self._passes[stage] = made, self.add(array)
        slots = levels * (side // TILE) ** 2
        self._traced = np.full((2, slots), _NONE)  # the even bearing and the odd one
        self._lit_by = np.full(slots, _NONE)  # counts the lights so far
        self._light: Light | None = None
        self._lights = 0
        self._fresh = Contents(levels, grade.across)  # those that have the last light

    @property
    def lit(self) -> moderngl.Texture:
        return self._lit.texture

    @property
    def skylines(self) -> moderngl.Texture:
        return self._skylines.texture

    def forget(self, tiles: Ints) -> None:
        slots = self._grade.slots(tiles)
        self._traced[:, slots] = self._lit_by[slots] = _NONE
        self._fresh.drop(tiles)

    def update(
        self, tiles: Ints, light: Light, textures: Textures, sea: float, patient: bool
    ) -> None:
        """Unless `patient`, tiles that are lit from elsewhere take a few frames to catch up."""
        if light != self._light:
            self._light, self._lights = light, self._lights + 1
            self._fresh.clear()
        if not len(tiles := self._fresh.lacks(tiles)):
            return
        slots = self._grade.slots(tiles)
        first, share = divmod(light.azimuth * _BEARINGS / 360.0, 1.0)
        bearings = [int(first + n) % _BEARINGS for n in range(light.shadows * (1 + (share > 0)))]
        if not patient and len(tiles) * (1 + 2 * _TRACE_COST) > _AT_ONCE:
            ages = self._lit_by[slots]
            oldest = np.argsort(ages, kind="stable")
            traces = sum(self._traced[each % 2, slots[oldest]] != each for each in bearings)
            spent = np.cumsum(np.ones(len(oldest)) + _TRACE_COST * traces)
            now = oldest[(ages[oldest] == _NONE) | (spent <= _AT_ONCE)]
            tiles, slots = tiles[now], slots[now]
        for bearing in bearings:
            if (missing := self._traced[bearing % 2, slots] != bearing).any():
                self._trace(tiles[missing], bearing, textures, sea)
                self._traced[bearing % 2, slots[missing]] = bearing

        azimuth, elevation = math.radians(light.azimuth), math.radians(min(light.elevation, 89.9))
        level = math.cos(elevation)
        self._send(tiles)
        self._draw(
            _NONE,
            self._lit.framebuffer,
            len(tiles),
            textures,
            skylines=self._skylines.texture,
            toward=(level * math.sin(azimuth), math.sin(elevation), level * math.cos(azimuth)),
            odd_share=light.odd_share,
            shadows=light.shadows,
        )
        self._lit_by[slots] = self._lights
        self._fresh.holds(tiles)

    def _trace(self, tiles: Ints, bearing: int, textures: Textures, sea: float) -> None:
        angle, odd = math.tau * bearing / _BEARINGS, bool(bearing % 2)
        longer = max(abs(math.sin(angle)), abs(math.cos(angle)))
        ray = math.sin(angle) / longer, math.cos(angle) / longer, longer
        self._skylines.framebuffer.color_mask = not odd, not odd, odd, odd
        for start in range(0, len(tiles), _BATCH_SIDE**2):
            batch, beyond = tiles[start : start + _BATCH_SIDE**2], self._lit.texture
            self._send(batch)
            for stage in _STAGES:
                canvas = self._between.get(stage, self._skylines)
                given = {"beyond": beyond, "ray": ray, "sea": sea}
                self._draw(stage, canvas.framebuffer, len(batch), textures, **given)
                beyond = canvas.texture

    def _send(self, tiles: Ints) -> None:
        """Columns and rows are cut to what tells the slots of all their ancestors apart."""
        wrapped = (tiles & (self._side // TILE << COARSEST) - 1).astype(np.int32)
        self._tiles.orphan(wrapped.nbytes)
        self._tiles.write(wrapped)

    def _draw(
        self,
        stage: int,
        target: moderngl.Framebuffer,
        count: int,
        textures: Textures,
        **uniforms: object,
    ) -> None:
        drawn, array = self._passes[stage]
        target.use()
        drawn.set(textures, side=self._side, target=target.size, **uniforms)
        array.render(moderngl.TRIANGLES, 12 if stage == _NONE else 6, instances=count)
