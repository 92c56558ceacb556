"""Finds each pixel's ground by drawing the rings as triangles, which suits a graphics card."""

import math

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit, part
from flyby.base.size import Size
from flyby.model.lens import Lens
from flyby.render.clipmap.rings import Rings, in_sector, sides_of
from flyby.render.clipmap.shadows import MAP_DEFINES
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Owner, park
from flyby.render.gl.uniforms import Textures

_PATCH = 16  # cells along the side of what is drawn or left out as one
_SAMPLES = 4  # in a pixel; every OpenGL 3.3 has as many


@jit
def choose_patches(rings: Rings, left: float, right: float) -> NDArray[np.float32]:
    """(n, 3): each patch's column, row and level.

    A patch gives way to four of the finer level if any of it lies within that level's reach.
    What lies beyond has wholly morphed into its parent there, so levels meet without a crack.
    """
    levels = len(rings.heights)
    found = np.empty((levels * (rings.heights.shape[1] // _PATCH) ** 2, 3), np.float32)
    count, sides, squared_reach = 0, sides_of(left, right), rings.shape_reach**2
    for level in range(levels):
        x, z = rings.x / (1 << level), rings.distance / (1 << level)
        farthest = min(rings.shape_reach + 3 * _PATCH, rings.reach / (1 << level))
        for row in range(math.floor((z - farthest) / _PATCH), math.ceil((z + farthest) / _PATCH)):
            first, end = in_sector(x, (row + 0.5) * _PATCH - z, float(_PATCH), farthest, sides)
            for column in range(first, end):
                own = _squared_gap(x, z, column, row, _PATCH)
                with_siblings = _squared_gap(x, z, column >> 1, row >> 1, 2 * _PATCH)
                wanted = with_siblings < squared_reach or level == levels - 1
                if wanted and (level == 0 or own >= squared_reach / 4):
                    found[count, 0], found[count, 1], found[count, 2] = column, row, level
                    count += 1
    return found[:count]


@part
def _squared_gap(x: float, z: float, column: int, row: int, side: int) -> float:
    dx = max(abs((column + 0.5) * side - x) - side / 2, 0.0)
    dz = max(abs((row + 0.5) * side - z) - side / 2, 0.0)
    return dx * dx + dz * dz


class Mesh(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx, self._size = ctx, (0, 0)
        self._sized = self.add(Owner())
        shaders = "visibility/mesh.frag", "visibility/mesh.vert"
        self._ground = self.add(Pass(ctx, *shaders, PATCH=_PATCH, **MAP_DEFINES))
        self._resolve = self.add(Pass(ctx, "visibility/resolve.frag", SUBSAMPLES=_SAMPLES))
        corners = np.arange(_PATCH * (_PATCH + 1)).reshape(_PATCH, -1)[:, :-1, None]
        triangles = corners + np.array([0, 1, _PATCH + 1, 1, _PATCH + 2, _PATCH + 1])
        self._patches = self.add(ctx.buffer(reserve=16, dynamic=True))
        indices = self.add(ctx.buffer(triangles.astype("u4")))
        layout = [(self._patches, "3f/i", "square")]
        self._array = self.add(ctx.vertex_array(self._ground.program, layout, indices))

    def draw(
        self, hits: moderngl.Framebuffer, lens: Lens, rings: Rings, textures: Textures
    ) -> None:
        patches = choose_patches(rings, *lens.azimuths)
        self._patches.orphan(patches.nbytes)
        self._patches.write(patches)
        self._resize(lens.size)
        self._target.use()
        self._target.clear()
        self._ground.set(textures, shape_reach=rings.shape_reach)
        # The nearest ground has the greatest nearness, which no depth buffer would keep as exactly.
        with blending(self._ctx, moderngl.MAX):
            self._array.render(moderngl.TRIANGLES, instances=len(patches))
        self._resolve.draw(hits, nearness=self._nearness)

    def _resize(self, size: Size) -> None:
        if size != self._size:
            park(self._ctx)
            self._sized.release()
            own, self._size = self._sized.add, (0, 0)
            self._nearness = own(self._ctx.texture(size, 1, samples=_SAMPLES, dtype="f4"))
            self._target, self._size = own(self._ctx.framebuffer(self._nearness)), size
