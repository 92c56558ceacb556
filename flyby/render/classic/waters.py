"""Where there is water above the sea, for the modes that have no maps of the ground's paint."""

import math

import moderngl
import numpy as np

from flyby.base.jit import part
from flyby.ground.cache import TILE, Tiles
from flyby.render.clipmap.contents import Contents
from flyby.render.clipmap.maps import Bytes
from flyby.render.clipmap.rings import Rings
from flyby.render.clipmap.sector import Sector, keys_of
from flyby.render.clipmap.tiles import shore_of
from flyby.render.gl.resources import Owner


@part
def is_wet(shores: Bytes, rings: Rings, right: float, ahead: float) -> bool:
    """At an offset from the eye."""
    level, last, run = 0, shores.shape[1] - 1, right * right + ahead * ahead
    while run > (rings.shape_reach * (1 << level)) ** 2 and level < len(shores) - 1:
        level += 1
    step = 1 << level
    column = math.floor((rings.x + right) / step + 0.5)
    row = math.floor((rings.distance + ahead) / step + 0.5)
    return bool(shores[level, row & last, column & last] > 127)


class Waters(Owner):
    """Rings like those of the heights. See shaders/classic/waters.glsl."""

    shores: Bytes
    texture: moderngl.TextureArray

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._of: tuple[int, object] | None = None

    def follow(self, tiles: Tiles, sector: Sector) -> None:
        side, levels = grade = sector.grade
        if not self._of or self._of[1] != grade:
            self.release()
            self.shores = np.zeros((levels, side, side), np.uint8)
            self.texture = self.add(self._ctx.texture_array((side, side, levels), 1, self.shores))
        if self._of != (tiles.owner, grade):
            self._of, self._held = (tiles.owner, grade), Contents(levels, grade.across)
        if len(missing := self._held.lacks(sector.tiles)):
            for key in keys_of(missing):
                level, left, top = key[0], key[1] * TILE % side, key[2] * TILE % side
                shore = shore_of(tiles, key)
                self.shores[level, top : top + TILE, left : left + TILE] = shore
                self.texture.write(shore, (left, top, level, TILE, TILE, 1))
            self._held.holds(missing)
