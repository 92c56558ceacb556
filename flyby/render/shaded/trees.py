"""The trees of `fine`: each a card that faces the eye, showing a model from the right height."""

from typing import Any

import moderngl
import numpy as np

from flyby.base.jit import jit
from flyby.base.size import Size
from flyby.render.gl.passes import Pass, blending, depth_test
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.uniforms import Textures
from flyby.render.ground.light import TILE, Singles
from flyby.render.ground.rings import Rings, squares_in_view
from flyby.render.ground.tiles import Tiles
from flyby.render.visibility.lens import Lens
from flyby.terrain.noise import Floats

_VIEWS, _MODELS, _CELL, _LEAVES = 8, 4, 256, 1500  # of the atlas
_SHADOW_SIDE = 1024  # texels
SHADOW_REACH = 1024 / 6  # how far from the eye trees cast shadows
_LONGEST_SHADOW = 12.0
_FARTHEST, _CORES_REACH = 380.0, 160.0  # that trees stand, and that they spare shading behind them
# What each pass reads of a tree. See `plant`.
_FIELDS = {
    "card": ("3f 1f 1f 3f", "foot", "stature", "model", "foliage"),
    "core": ("3f 1f 1f 12x", "foot", "stature", "model"),
    "shadow": ("3f 1f 16x", "foot", "stature"),
}
_SHAPE: dict[str, Any] = {
    "VIEWS": _VIEWS,
    "MODELS": _MODELS,
    "LEAVES": _LEAVES,
    "SHADOW_REACH": SHADOW_REACH,
}


@jit
def trees_in_view(
    trees: Singles, corner: Floats, to_pixel: Floats, size: Size, focal: float, reach: float
) -> Singles:
    """Those of a tile that may show or cast a shadow that shows, as offsets from the eye."""
    kept, count = np.empty_like(trees), 0
    for tree in trees:
        x, y, z = tree[0] + corner[0], tree[1] + corner[1], tree[2] + corner[2]
        seen = x * x + y * y + z * z < reach * reach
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


class Trees(Owner):
    def __init__(self, ctx: moderngl.Context, **defines: Any) -> None:
        super().__init__()
        self._ctx, self._reach = ctx, 0.0
        self._ranges = np.empty(0)  # of the trees in view, nearest first
        self._atlas = self._draw_atlas()
        self._shadows = self.add(Canvas(ctx, 1, smooth=True))
        self._trees, self._order = (self.add(ctx.buffer(reserve=16, dynamic=True)) for _ in "to")
        self._passes, self._arrays = {}, {}
        for name, fields in _FIELDS.items():
            shaders = f"trees/{name}.frag", f"trees/{name}.vert"
            self._passes[name] = drawn = self.add(Pass(ctx, *shaders, **_SHAPE | defines))
            layout = [(self._trees, *fields)]
            self._arrays[name] = self.add(ctx.vertex_array(drawn.program, layout, self._order))

    def gather(
        self, tiles: Tiles, place: tuple[float, float], lens: Lens, rings: Rings, shadows: bool
    ) -> moderngl.Texture:
        """Finds the trees round the eye's `place`, and returns a map of their shadows."""
        (x, z), self._reach = place, min(_FARTHEST, rings.shape_reach, rings.reach)
        left, right = lens.azimuths
        found = [np.empty((0, 8), np.float32)]
        for column, row in squares_in_view(
            x, z, TILE, self._reach, left - 0.3, right + 0.3
        ).tolist():
            if len(trees := tiles.trees((0, column, row))):
                corner = np.array([column * TILE - x, -rings.altitude, row * TILE - z])
                view = lens.to_pixel, lens.size, lens.focal, self._reach
                found.append(trees_in_view(trees, corner, *view))
        trees = np.concatenate(found)
        squared = np.einsum("ij,ij->i", trees[:, :3], trees[:, :3])
        far_first = np.argsort(-squared)
        corners = 4 * far_first.astype("u4")[:, None] + np.array([0, 1, 2, 2, 1, 3], "u4")
        # The order is far to near, and then back again.
        corners = np.concatenate([corners, corners[::-1]])
        self._ranges = np.sqrt(squared[far_first[::-1]])
        for buffer, data in ((self._trees, trees.repeat(4, axis=0)), (self._order, corners)):
            buffer.orphan(max(data.nbytes, 16))
            buffer.write(data.tobytes())

        target = self._shadows.sized((_SHADOW_SIDE, _SHADOW_SIDE))
        target.clear()
        if shadows:
            self._draw("shadow", target, None, SHADOW_REACH, longest=_LONGEST_SHADOW)
        return self._shadows.texture

    def draw(self, target: moderngl.Framebuffer, textures: Textures) -> None:
        """`target` must hold the ground's depth."""
        with depth_test(self._ctx, "<"):
            self._draw("core", target, None, _CORES_REACH, atlas=self._atlas, farthest=self._reach)
            self._draw("card", target, textures, None, atlas=self._atlas, farthest=self._reach)

    def _draw(
        self,
        name: str,
        target: moderngl.Framebuffer,
        textures: Textures | None,
        within: float | None,
        **uniforms: object,
    ) -> None:
        """Those `within` a range from near to far, or else all from far to near."""
        total = len(self._ranges)
        first, count = (total, int(self._ranges.searchsorted(within))) if within else (0, total)
        if count:
            target.use()
            self._passes[name].set(textures, **uniforms)
            with blending(self._ctx):
                self._arrays[name].render(moderngl.TRIANGLES, 6 * count, 6 * first)

    def _draw_atlas(self) -> moderngl.Texture:
        """A row for each model, and a column for each angle from which it is seen."""
        canvas = self.add(Canvas(self._ctx, depth=True))
        target = canvas.sized((_VIEWS * _CELL, _MODELS * _CELL))
        target.clear()
        leaves = self.add(Pass(self._ctx, "trees/leaf.frag", "trees/leaf.vert", **_SHAPE))
        with depth_test(self._ctx, "<"):
            leaves.draw(target, 3 * _VIEWS * _MODELS * _LEAVES)
        canvas.texture.build_mipmaps(0, 6)
        canvas.texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        return canvas.texture
