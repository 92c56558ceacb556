"""The trees of `fine`: each a card that faces the eye, showing a model from the right height."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit
from flyby.base.size import Size
from flyby.ground.cache import TILE, Tiles
from flyby.ground.fractal.noise import Floats
from flyby.model.lens import Lens
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import Rings, tiles_in_view
from flyby.render.clipmap.sector import Sector
from flyby.render.clipmap.tiles import trees_of
from flyby.render.clipmap.woods import BOULDER, BROADLEAF, BUSH, MODELS
from flyby.render.gl.passes import Pass, blending, depth_test
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.uniforms import Textures, Vec3

_VIEWS, _CELL, _LEAVES = 8, 256, 1500  # of the atlas
_SHADOW_SIDE = 1024  # texels
SHADOW_REACH = 1024 / 6  # how far from the eye trees cast shadows
_LONGEST_SHADOW = 12.0
_FARTHEST, _CORES_REACH = 380.0, 160.0  # that trees stand, and that they spare shading behind them
_SEEN_FROM = 170.0  # times its own height off, at most
_ROW = 1024  # trees in a row of the texture that holds them
_BINS = 8192  # of range, by which they are sorted
_SHAPE: dict[str, Any] = {
    "VIEWS": _VIEWS,
    "MODELS": MODELS,
    "BROADLEAF": BROADLEAF,
    "BUSH": BUSH,
    "BOULDER": BOULDER,
    "SEEN_FROM": _SEEN_FROM,
    "LEAVES": _LEAVES,
    "ROW": _ROW,
    "SHADOW_REACH": SHADOW_REACH,
}


@jit
def trees_in_view(
    trees: Singles, corner: Vec3, to_pixel: Floats, size: Size, focal: float, reach: float
) -> Singles:
    """Those of a tile that may show or cast a shadow that shows, as offsets from the eye."""
    kept, count = np.empty_like(trees), 0
    for tree in trees:
        x, y, z = tree[0] + corner[0], tree[1] + corner[1], tree[2] + corner[2]
        seen = x * x + y * y + z * z < min(reach, _SEEN_FROM * tree[3]) ** 2
        depth = x * to_pixel[0, 2] + y * to_pixel[1, 2] + z * to_pixel[2, 2]
        for axis in range(2):
            at = x * to_pixel[0, axis] + y * to_pixel[1, axis] + z * to_pixel[2, axis]
            half = size[axis] / 2
            seen &= abs(at - half * depth) < half * depth + _LONGEST_SHADOW * (focal + half)
        if seen:
            kept[count, 0], kept[count, 1], kept[count, 2] = x, y, z
            for field in range(3, len(tree)):
                kept[count, field] = tree[field]
            count += 1
    return kept[:count]


@jit
def near_first(trees: Singles, rows: int) -> tuple[Singles, NDArray[np.int64]]:
    """The trees in whole rows, and how many of them lie before each bin of range."""
    bins, before = np.empty(len(trees), np.int64), np.zeros(_BINS + 2, np.int64)
    for n in range(len(trees)):
        crown = trees[n, 1] + 0.7 * trees[n, 3]
        squared = trees[n, 0] * trees[n, 0] + crown * crown + trees[n, 2] * trees[n, 2]
        bins[n] = min(int(np.sqrt(squared) * (_BINS / _FARTHEST)), _BINS - 1)
        before[bins[n] + 2] += 1
    for n in range(_BINS + 1):
        before[n + 1] += before[n]
    in_order = np.zeros((rows * _ROW, trees.shape[1]), np.float32)
    for n in range(len(trees)):
        for field in range(trees.shape[1]):
            in_order[before[bins[n] + 1], field] = trees[n, field]
        before[bins[n] + 1] += 1
    return in_order, before


class Trees(Owner):
    def __init__(self, ctx: moderngl.Context, **defines: Any) -> None:
        super().__init__()
        self._ctx, self._reach = ctx, 0.0
        self._before = np.zeros(_BINS + 2, np.int64)
        self._atlas = self._draw_atlas()
        self._shadows, self._trees = (
            self.add(Canvas(ctx, 1, smooth=True)),
            self.add(Canvas(ctx, 4, "f4")),
        )
        self._corners = self.add(ctx.buffer(reserve=4))
        self._passes, self._arrays = {}, {}
        for name in ("card", "core", "shadow"):
            shaders = f"trees/{name}.frag", f"trees/{name}.vert"
            self._passes[name] = drawn = self.add(Pass(ctx, *shaders, **_SHAPE | defines))
            self._arrays[name] = self.add(ctx.vertex_array(drawn.program, [], self._corners))

    def gather(
        self, tiles: Tiles, sector: Sector, lens: Lens, rings: Rings, shadows: bool
    ) -> moderngl.Texture:
        """Finds the trees round the eye, and returns a map of their shadows."""
        x, z, self._reach = sector.x, sector.z, min(_FARTHEST, rings.shape_reach, rings.reach)
        left, right = lens.azimuths
        squares = tiles_in_view(x, z, 1, 1, self._reach, self._reach, left - 0.3, right + 0.3)
        view = lens.to_pixel, lens.size, lens.focal, self._reach
        found = [np.empty((0, 8), np.float32)]
        for _, column, row in squares.tolist():
            if len(trees := trees_of(tiles, (0, column, row))):
                corner = column * TILE - x, -rings.altitude, row * TILE - z
                found.append(trees_in_view(trees, corner, *view))
        self._upload(np.concatenate(found))

        target = self._shadows.sized((_SHADOW_SIDE, _SHADOW_SIDE))
        target.clear()
        if shadows:
            self._draw("shadow", target, None, SHADOW_REACH, longest=_LONGEST_SHADOW)
        return self._shadows.texture

    def draw(self, target: moderngl.Framebuffer, textures: Textures) -> None:
        """`target` must hold the ground's depth."""
        with depth_test(self._ctx, "<"):
            self._draw("core", target, None, _CORES_REACH, atlas=self._atlas, farthest=self._reach)
            # A card that wrote its depth would cut its whole square out of the next.
            target.depth_mask = False
            self._draw("card", target, textures, None, atlas=self._atlas, farthest=self._reach)
            target.depth_mask = True

    def _upload(self, trees: Singles) -> None:
        """See shaders/trees/tree.glsl."""
        rows = len(trees) // _ROW + 1
        in_order, self._before = near_first(trees, rows)
        if rows > self._trees.size[1]:
            self._trees.sized((2 * _ROW, 2 * rows))
            corners = 4 * np.arange(2 * rows * _ROW)[:, None] + [0, 1, 2, 2, 1, 3]
            self._corners.orphan(4 * corners.size)
            self._corners.write(corners.astype("u4"))
        self._trees.texture.write(in_order, (0, 0, 2 * _ROW, rows))

    def _draw(
        self,
        name: str,
        target: moderngl.Framebuffer,
        textures: Textures | None,
        within: float | None,
        **uniforms: object,
    ) -> None:
        """Those `within` a range from near to far, or else all from far to near."""
        if count := int(self._before[int((within or _FARTHEST) * _BINS / _FARTHEST)]):
            order = (0, 1) if within else (count - 1, -1)
            target.use()
            self._passes[name].set(textures, trees=self._trees.texture, order=order, **uniforms)
            with blending(self._ctx):
                self._arrays[name].render(moderngl.TRIANGLES, 6 * count)

    def _draw_atlas(self) -> moderngl.Texture:
        """A row for each model, and a column for each angle from which it is seen."""
        canvas = self.add(Canvas(self._ctx, depth=True))
        target = canvas.sized((_VIEWS * _CELL, MODELS * _CELL))
        target.clear()
        leaves = self.add(Pass(self._ctx, "trees/leaf.frag", "trees/leaf.vert", **_SHAPE))
        with depth_test(self._ctx, "<"):
            leaves.draw(target, 3 * _VIEWS * MODELS * _LEAVES)
        canvas.texture.build_mipmaps(0, 6)
        canvas.texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        return canvas.texture
