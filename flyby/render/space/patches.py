"""Keeps a planet's picture in square patches, because shading its rock costs several frames."""

import math
from collections import OrderedDict
from collections.abc import Callable
from itertools import product

import moderngl

from flyby.planet.relief import RELIEF_EXTENT
from flyby.planet.view import HALF_VIEW
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.space.backdrop import Shapes, Uniforms

_Key = tuple[int, int, int]  # level, column and row. Each level is twice as fine as the last.

_KEPT = 128


class Patches(Owner):
    """A frame paints all that it lacks, or else one that a later frame is likely to need."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._square = self.add(Shapes(ctx, "patch", "patch"))
        self._scratch = self.add(Canvas(ctx, depth=True))
        self._kept: OrderedDict[_Key, Canvas] = OrderedDict()
        self._shows: object = None
        self._shown: list[_Key] = []
        self._side, self._scale = 1, 1.0  # a patch's texels, and those to a unit at level 0

    def prepare(self, subject: object, view: Uniforms, paint: Callable[[Uniforms], None]) -> None:
        """`paint` draws `subject` into the framebuffer in use."""
        if self._shows != (subject, min(view.size)):
            self._forget(0)
            self._shows, self._scale = (subject, min(view.size)), min(view.size) / (2 * HALF_VIEW)
            self._side = math.ceil(self._scale)
        exact = math.log2(view.scale / self._scale)
        level = round(exact)
        self._shown = self._seen(view, level, 0.0)
        other = level + (1 if exact > level - 0.1 else -1)
        at_the_change = view._replace(scale=self._scale * 2 ** ((level + other) / 2))
        likely = self._seen(view, level, 0.4) + self._seen(at_the_change, other, 0.0)
        lacking = [key for key in self._shown if key not in self._kept]
        for key in lacking or [key for key in likely if key not in self._kept][:1]:
            self._paint(key, view, paint)
        for key in self._kept.keys() & likely:
            self._kept.move_to_end(key)
        self._forget(max(_KEPT, len(likely)))

    def draw(self, view: Uniforms) -> None:
        inner = self._side / (self._side + 2)
        for index, key in enumerate(self._shown):
            picture, span = self._kept[key].texture, self._span(key[0])
            offered = None if index else view
            self._square.draw(offered, picture=picture, cell=key[1:], span=span, inner=inner)

    def release(self) -> None:
        self._forget(0)
        super().release()

    def _span(self, level: int) -> float:
        return self._side / self._scale / 2.0**level

    def _seen(self, view: Uniforms, level: int, margin: float) -> list[_Key]:
        """The patches that may touch the picture, or come within `margin` patches of it."""
        span, turn = self._span(level), 1j / complex(*view.up)
        centre, rim = complex(*view.centre) / span, RELIEF_EXTENT / span + math.sqrt(0.5)
        margin += (abs(turn.real) + abs(turn.imag)) / 2
        width, height = (side / (2 * view.scale * span) + margin for side in view.size)
        far = math.hypot(width, height)
        columns, rows = (
            range(math.floor(max(middle - far, -rim)), math.ceil(min(middle + far, rim)))
            for middle in (centre.real, centre.imag)
        )
        return [
            (level, column, row)
            for column, row in product(columns, rows)
            if abs(middle := complex(column + 0.5, row + 0.5)) < rim
            and abs((seen := (middle - centre) * turn).real) < width
            and abs(seen.imag) < height
        ]

    def _paint(self, key: _Key, view: Uniforms, paint: Callable[[Uniforms], None]) -> None:
        level, column, row = key
        size, span = (self._side + 2,) * 2, self._span(level)  # a border, for smooth seams
        centre = ((column + 0.5) * span, (row + 0.5) * span)
        scratch = self._scratch.sized(size)
        scratch.use()
        scratch.clear()
        paint(view._replace(size=size, centre=centre, scale=self._side / span, up=(0.0, 1.0)))
        self._kept[key] = Canvas(self._ctx, smooth=True)
        self._kept[key].copy(self._scratch)

    def _forget(self, keep: int) -> None:
        while len(self._kept) > keep:
            self._kept.popitem(last=False)[1].release()
