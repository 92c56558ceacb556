"""The trees of `fine`: each a card that faces the eye, showing a model from the right height."""

from typing import Any

import moderngl
import numpy as np

from flyby.base.jit import jit
from flyby.ground.cache import TILE, Tiles
from flyby.ground.fractal.noise import Floats
from flyby.ground.grid import Ints
from flyby.model.lens import Lens
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import Rings, tiles_in_view
from flyby.render.clipmap.scroller import Contents
from flyby.render.clipmap.sector import LARGE, Sector, keys_of
from flyby.render.clipmap.tiles import trees_of
from flyby.render.clipmap.woods import BOULDER, BROADLEAF, BUSH, MODELS
from flyby.render.gl.passes import Pass, blending, depth_test
from flyby.render.gl.resources import Canvas, Owner, park
from flyby.render.gl.uniforms import Textures

_VIEWS, _CELL, _LEAVES = 6, 256, 1500  # of the atlas
_SHADOW_SIDE = 1024  # texels
SHADOW_REACH = 1024 / 6  # how far from the eye trees cast shadows
_LONGEST_SHADOW = 12.0
_FARTHEST = 380.0  # that trees stand
_SEEN_FROM = 170.0  # times its own height off, at most
_ROW = 1024  # trees in a row of the texture that holds them
_MOST_IN_A_TILE = 1600  # thick woods have 1,350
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
    "SHADOW_REACH": SHADOW_REACH,
}


@jit
def near_first(
    stands: Singles,
    counts: Ints,
    slots: Ints,
    corners: Floats,
    to_pixel: Floats,
    view: tuple[float, float, float, float],
    in_order: Singles,
    before: Ints,
) -> None:
    """Sorts the trees that may show, or cast a shadow that shows, by the range of their crowns.

    The tiles' `corners` are offsets from the eye, and so are the trees in `in_order`. `view` is the
    picture's size, its focal length and the reach. `before` gets how many lie before each bin.
    """
    width, height, focal, reach = view
    bins, count = np.empty(len(in_order), np.int32), 0
    for n in range(_BINS + 2):
        before[n] = 0
    for tile in range(len(slots)):
        trees = stands[slots[tile]]
        for n in range(counts[slots[tile]]):
            x, z = trees[n, 0] + corners[tile, 0], trees[n, 2] + corners[tile, 2]
            y, stature = trees[n, 1] + corners[tile, 1] + 0.7 * trees[n, 3], trees[n, 3]
            away = np.sqrt(x * x + y * y + z * z)
            depth = x * to_pixel[0, 2] + y * to_pixel[1, 2] + z * to_pixel[2, 2]
            seen = away < min(reach, _SEEN_FROM * stature)
            for axis in range(2):
                at = x * to_pixel[0, axis] + y * to_pixel[1, axis] + z * to_pixel[2, axis]
                half = (height if axis else width) / 2
                seen &= abs(at - half * depth) < half * depth + _LONGEST_SHADOW * (focal + half)
            bins[count] = int(away * (_BINS / _FARTHEST)) if seen else -1
            before[bins[count] + 2] += seen
            count += 1
    for n in range(_BINS + 1):
        before[n + 1] += before[n]
    count = 0
    for tile in range(len(slots)):
        trees = stands[slots[tile]]
        for n in range(counts[slots[tile]]):
            if bins[count] >= 0:
                place = before[bins[count] + 1]
                before[bins[count] + 1] += 1
                for field in range(8):
                    in_order[place, field] = trees[n, field]
                for axis in range(3):
                    in_order[place, axis] += corners[tile, axis]
            count += 1


class Trees(Owner):
    def __init__(self, ctx: moderngl.Context, **defines: Any) -> None:
        super().__init__()
        self._ctx, self._reach = ctx, 0.0
        self._before = np.zeros(_BINS + 2, np.int64)
        self._stands = np.zeros((LARGE.across**2, _MOST_IN_A_TILE, 8), np.float32)
        self._counts = np.zeros(len(self._stands), np.int64)
        self._in_order = np.zeros((0, 8), np.float32)
        self._tiles: Tiles | None = None
        self._planted = Contents(LARGE)
        self._atlas = self._draw_atlas()
        self._shadows, self._trees = (
            self.add(Canvas(ctx, 1, smooth=True)),
            self.add(Canvas(ctx, 4, "f4")),
        )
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
        slots = self._plant(tiles, squares)
        corners = np.full((len(squares), 3), -rings.altitude)
        corners[:, ::2] = squares[:, 1:] * TILE - np.array([x, z])
        self._make_room(int(self._counts[slots].sum()))
        view = float(lens.size[0]), float(lens.size[1]), lens.focal, float(self._reach)
        found = self._in_order, self._before
        near_first(self._stands, self._counts, slots, corners, lens.to_pixel, view, *found)
        rows = int(self._before[-1]) // _ROW + 1
        self._trees.texture.write(self._in_order[: rows * _ROW], (0, 0, 2 * _ROW, rows))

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

    def _plant(self, tiles: Tiles, squares: Ints) -> Ints:
        """Puts the tiles' trees into their slots of `_stands`, and returns those."""
        if tiles is not self._tiles:
            self._tiles, self._planted = tiles, Contents(LARGE)
        slots = LARGE.slots(squares)
        if len(missing := self._planted.lacks(squares, slots)):
            for slot, key in zip(slots[missing], keys_of(squares[missing]), strict=True):
                trees = trees_of(tiles, key)[:_MOST_IN_A_TILE]
                self._stands[slot, : len(trees)], self._counts[slot] = trees, len(trees)
            self._planted.holds(squares[missing], slots[missing])
        return slots

    def _make_room(self, count: int) -> None:
        """See shaders/trees/tree.glsl."""
        if count >= len(self._in_order):
            rows = 3 * count // (2 * _ROW) + 1
            self._in_order = np.zeros((rows * _ROW, 8), np.float32)
            self._trees.sized((2 * _ROW, rows))
            corners = 4 * np.arange(rows * _ROW)[:, None] + [0, 1, 2, 2, 1, 3]
            self._corners.orphan(4 * corners.size)
            self._corners.write(corners.astype("u4"))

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
        size, scaffold = (_VIEWS * _CELL, MODELS * _CELL), Owner()
        atlas, depth = self.add(self._ctx.texture(size, 4)), self._ctx.depth_renderbuffer(size)
        target = scaffold.add(self._ctx.framebuffer(atlas, scaffold.add(depth)))
        target.clear()
        leaves = scaffold.add(Pass(self._ctx, "trees/leaf.frag", "trees/leaf.vert", **_SHAPE))
        with depth_test(self._ctx, "<"):
            leaves.draw(target, 3 * _VIEWS * MODELS * _LEAVES)
        park(self._ctx)
        scaffold.release()
        atlas.build_mipmaps(0, 6)
        atlas.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        atlas.repeat_x = atlas.repeat_y = False
        return atlas
