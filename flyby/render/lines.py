"""The two line modes, drawn like a vector display."""

import math

import moderngl

from flyby.base.constants import CURVES, SPACING
from flyby.render.gl.passes import Canvas, Owner, Pass, Uniforms, blending
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.lens import Lens
from flyby.render.scroller import RING
from flyby.render.strips import Fours, Strips

_BLUE, _ORANGE = (0.10, 0.48, 1.0), (1.0, 0.43, 0.04)
_BOX = 4  # segments drawn by one pair of triangles, which is what a line costs on llvmpipe


class Lines(Owner):
    def __init__(self, ctx: moderngl.Context, fours: Fours, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._fours, self._lap = ctx, fours, stopwatch.lap
        self._curves = self.add(Pass(ctx, "lines/curves.frag", "lines/curves.vert", RING=RING))
        self._inter_curves = self.add(
            Strips(ctx, "lines/inter.frag", "lines/inter.vert", fours=True)
        )

    def draw(
        self,
        canvas: Canvas,
        lens: Lens,
        uniforms: Uniforms,
        *,
        inter_curves: bool,
        defended: bool,
    ) -> None:
        target = canvas.framebuffer
        pen = max(max(lens.size) / 1280, 0.75)
        given = {**uniforms, "phosphor": _ORANGE if defended else _BLUE, "pen": pen}
        if inter_curves:
            self._fours.draw(canvas.size, given, self._inter_curves)
            self._fours.unpack(canvas)
            self._lap("inter-curves")
        else:
            target.clear()
        # The nth curve ahead needs at most n times as many boxes as the first.
        boxes = math.ceil(lens.size[0] / lens.focal * SPACING / _BOX) + 2
        with blending(self._ctx, moderngl.MAX):
            corners = 6 * boxes * CURVES * (CURVES + 1) // 2
            self._curves.draw(target, corners, boxes=boxes, **given)
        self._lap("curves")
