"""The trees of `fine`: each a card that faces the eye, showing a model from the right height."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit
from flyby.ground.cache import TILE, Tiles
from flyby.ground.fractal.noise import Floats
from flyby.ground.grid import Ints
from flyby.model.lens import Lens
from flyby.render.clipmap.contents import Contents
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import Rings, tiles_in_view
from flyby.render.clipmap.sector import LARGE, Sector, keys_of
from flyby.render.clipmap.tiles import trees_of
from flyby.render.clipmap.woods import BOULDER, BROADLEAF, BUSH, MODELS
from flyby.render.gl.baked import baked
from flyby.render.gl.passes import Pass, blending, depth_test
from flyby.render.gl.resources import Canvas, Owner, park
from flyby.render.gl.uniforms import Textures

_f = np.float32
_VIEWS, _CELL, _LEAVES = 6, 256, 1500  # of the atlas
_ATLAS_SIZE, _LEAF_SHADERS = (
    (_VIEWS * _CELL, MODELS * _CELL),
    ("trees/leaf.frag", "trees/leaf.vert"),
)
_SHADOW_SIDE = 1024  # texels
SHADOW_REACH = 1024 / 6  # how far from the eye trees cast shadows
_LONGEST_SHADOW = 12.0
_FARTHEST = 380.0  # that trees stand
_SEEN_FROM = 170.0  # times its own height off, at most
_ROW = 1024  # trees in a row of the texture that gives their order
_MOST_IN_A_TILE = 1600  # thick woods have 1,350
_ACROSS = LARGE.across  # tiles, of the ring that holds them
_BINS = 4096  # of range, by which they are sorted
_SHAPE: dict[str, Any] = {
    "VIEWS": _VIEWS,
    "MODELS": MODELS,
    "BROADLEAF": BROADLEAF,
    "BUSH": BUSH,
    "BOULDER": BOULDER,
    "SEEN_FROM": _SEEN_FROM,
    "LEAVES": _LEAVES,
    "ROW": _ROW,
    "TREES_ROUND": float(LARGE.side),
    "SHADOW_REACH": SHADOW_REACH,
}


@jit
def near_first(
    crowns: Singles,
    counts: Ints,
    squares: Ints,
    eye: tuple[float, float, float],
    to_pixel: Floats,
    view: tuple[float, float, float, float],
    lists: NDArray[np.int32],
    before: NDArray[np.int32],
) -> None:
    """Sorts the trees that may show, or cast a shadow that shows, by the range of their crowns.

    `view` is the picture's size, its focal length and the reach. The first of the `lists` gets
    their slots and numbers, and the second is scratch. `before` gets how many lie before each bin.
    """
    width, height, focal, reach = view
    in_order, found = lists[0], lists[1]  # the latter's bits: 12 of bin, 8 of slot, 11 of number
    m = np.empty((3, 3), _f)  # to a place's offset from the middle of the picture, and its depth
    for axis in range(3):
        m[axis, 2] = to_pixel[axis, 2]
        m[axis, 0] = 2.0 * to_pixel[axis, 0] / width - to_pixel[axis, 2]
        m[axis, 1] = 2.0 * to_pixel[axis, 1] / height - to_pixel[axis, 2]
    aside = _f(_LONGEST_SHADOW * (2.0 * focal / width + 1.0))
    above = _f(_LONGEST_SHADOW * (2.0 * focal / height + 1.0))
    own, count = np.empty(_MOST_IN_A_TILE, np.int32), 0
    for tile in range(len(squares)):
        slot = (squares[tile, 2] & _ACROSS - 1) * _ACROSS + (squares[tile, 1] & _ACROSS - 1)
        west, near = _f(squares[tile, 1] * TILE - eye[0]), _f(squares[tile, 2] * TILE - eye[2])
        xs, ys, zs, limits = crowns[slot, 0], crowns[slot, 1], crowns[slot, 2], crowns[slot, 3]
        for n in range(counts[slot]):
            x, y, z = xs[n] + west, ys[n] - _f(eye[1]), zs[n] + near
            away, depth = np.sqrt(x * x + y * y + z * z), x * m[0, 2] + y * m[1, 2] + z * m[2, 2]
            seen = (away < _f(reach)) & (away < limits[n])
            seen &= abs(x * m[0, 0] + y * m[1, 0] + z * m[2, 0]) < depth + aside
            seen &= abs(x * m[0, 1] + y * m[1, 1] + z * m[2, 1]) < depth + above
            tree = np.int32(away * _f((_BINS - 1) / _FARTHEST)) << 19 | slot << 11 | n
            own[n] = np.int32(tree) if seen else np.int32(-1)
        for n in range(counts[slot]):
            found[np.uint32(count)] = tree = own[n]
            count += tree >= 0
    for n in range(_BINS + 2):
        before[n] = 0
    for n in range(count):
        before[np.uint32((found[n] >> 19) + 2)] += 1
    total = 0
    for n in range(_BINS + 2):
        before[n] = total = total + before[n]
    for n in range(count):
        tree = found[n]
        at = np.uint32((tree >> 19) + 1)
        in_order[np.uint32(before[at])] = (tree >> 11 & 255) << 16 | tree & 2047
        before[at] += 1


class Trees(Owner):
    def __init__(self, ctx: moderngl.Context, **defines: Any) -> None:
        super().__init__()
        self._ctx, self._reach = ctx, 0.0
        self._before = np.zeros(_BINS + 2, np.int32)
        self._crowns = np.zeros((_ACROSS**2, 4, _MOST_IN_A_TILE), np.float32)
        self._counts = np.zeros(_ACROSS**2, np.int64)
        self._lists = np.zeros((2, _ACROSS**2 * _MOST_IN_A_TILE), np.int32)
        self._eye = 0.0, 0.0, 0.0
        self._tiles: Tiles | None = None
        self._planted = Contents(1, _ACROSS)
        self._atlas = self.add(baked(ctx, _draw_atlas, _ATLAS_SIZE, 7, *_LEAF_SHADERS))
        self._atlas.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        self._atlas.repeat_x = self._atlas.repeat_y = False
        self._shadows = self.add(Canvas(ctx, 1, smooth=True))
        self._trees, self._in_order = self.add(Canvas(ctx, 4, "f4")), self.add(Canvas(ctx, 1, "i4"))
        self._trees.sized((2 * _MOST_IN_A_TILE, _ACROSS**2))
        self._corners = self.add(ctx.buffer(reserve=4))
        self._passes, self._arrays = {}, {}
        for name in ("card", "shadow"):
            shaders = f"trees/{name}.frag", f"trees/{name}.vert"
            self._passes[name] = drawn = self.add(Pass(ctx, *shaders, **_SHAPE | defines))
            self._arrays[name] = self.add(ctx.vertex_array(drawn.program, [], self._corners))

    def gather(
        self, tiles: Tiles, sector: Sector, lens: Lens, rings: Rings, shadows: bool
    ) -> moderngl.Texture:
        """Finds the trees round the eye, and returns a map of their shadows."""
        x, z, self._reach = sector.x, sector.z, min(_FARTHEST, rings.shape_reach, rings.reach)
        left, right = lens.azimuths
        squares = tiles_in_view(x, z, 1, 1, self._reach, self._reach, left - 0.1, right + 0.1)
        self._plant(tiles, squares)
        view = float(lens.size[0]), float(lens.size[1]), lens.focal, float(self._reach)
        planted = self._crowns, self._counts, squares, (x, rings.altitude, z)
        near_first(*planted, lens.to_pixel, view, self._lists, self._before)
        rows = self._before.item(-1) // _ROW + 1
        if rows > self._in_order.size[1]:
            self._make_room(2 * rows)
        self._in_order.texture.write(self._lists[0, : rows * _ROW], (0, 0, _ROW, rows))
        self._eye = x % LARGE.side, rings.altitude, z % LARGE.side

        target = self._shadows.sized((_SHADOW_SIDE, _SHADOW_SIDE))
        target.clear()
        if shadows:
            self._draw("shadow", target, None, SHADOW_REACH, longest=_LONGEST_SHADOW)
        return self._shadows.texture

    def draw(self, target: moderngl.Framebuffer, textures: Textures) -> None:
        """`target` must hold the ground's depth."""
        with depth_test(self._ctx, "<"):
            # A card that wrote its depth would cut its whole square out of the next.
            target.depth_mask = False
            self._draw("card", target, textures, None, atlas=self._atlas, farthest=self._reach)
            target.depth_mask = True

    def _plant(self, tiles: Tiles, squares: Ints) -> None:
        """Puts the tiles' trees into their slots. See shaders/trees/tree.glsl."""
        if tiles is not self._tiles:
            self._planted.clear()
            self._tiles = tiles
        if len(missing := self._planted.lacks(squares)):
            for key in keys_of(missing):
                trees = trees_of(tiles, key)[:_MOST_IN_A_TILE].copy()
                column, row, count = key[1] % _ACROSS, key[2] % _ACROSS, len(trees)
                slot = row * _ACROSS + column
                self._counts[slot], crowns = count, self._crowns[slot, :, :count]
                crowns[:] = trees.T[:4]  # a place in the tile, and from how far it is seen
                crowns[1] += 0.7 * crowns[3]
                crowns[3] *= _SEEN_FROM
                trees[:, :3] += column * TILE, 0, row * TILE
                self._trees.texture.write(trees, (0, slot, 2 * count, 1))
            self._planted.holds(missing)

    def _make_room(self, rows: int) -> None:
        corners = 4 * np.arange(rows * _ROW)[:, None] + [0, 1, 2, 2, 1, 3]
        self._corners.orphan(4 * corners.size)
        self._corners.write(corners.astype("u4"))
        self._in_order.sized((_ROW, rows))

    def _draw(
        self,
        name: str,
        target: moderngl.Framebuffer,
        textures: Textures | None,
        within: float | None,
        **uniforms: object,
    ) -> None:
        """Those `within` a range from near to far, or else all from far to near."""
        if count := self._before.item(int((within or _FARTHEST) * _BINS / _FARTHEST)):
            order = (0, 1) if within else (count - 1, -1)
            target.use()
            uniforms |= {"trees": self._trees.texture, "in_order": self._in_order.texture}
            self._passes[name].set(textures, order=order, among_trees=self._eye, **uniforms)
            with blending(self._ctx):
                self._arrays[name].render(moderngl.TRIANGLES, 6 * count)


def _draw_atlas(ctx: moderngl.Context) -> moderngl.Texture:
    """A row for each model, and a column for each angle from which it is seen."""
    scaffold, atlas = Owner(), ctx.texture(_ATLAS_SIZE, 4)
    depth = scaffold.add(ctx.depth_renderbuffer(_ATLAS_SIZE))
    target = scaffold.add(ctx.framebuffer(atlas, depth))
    target.clear()
    with depth_test(ctx, "<"):
        leaves = scaffold.add(Pass(ctx, *_LEAF_SHADERS, **_SHAPE))
        leaves.draw(target, 3 * _VIEWS * MODELS * _LEAVES)
    park(ctx)
    scaffold.release()
    return atlas
