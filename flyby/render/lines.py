"""The two line modes, drawn like a vector display."""

import math
from collections.abc import Mapping

import moderngl

from flyby.constants import CURVES, SPACING
from flyby.render.gl import Canvas, Owner, Pass, blending
from flyby.render.lens import Lens
from flyby.render.raytraced import STRIP, strip_vertices
from flyby.render.scroller import RING
from flyby.render.stopwatch import Stopwatch

_BLUE, _ORANGE = (0.10, 0.48, 1.0), (1.0, 0.43, 0.04)


class Lines(Owner):
    def __init__(self, ctx: moderngl.Context, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._lap = ctx, stopwatch.lap
        self._curves = self.add(Pass(ctx, "lines/curves.frag", "lines/curves.vert", RING=RING))
        self._inter_curves = self.add(
            Pass(ctx, "lines/inter.frag", "lines/inter.vert", STRIP=STRIP, ABOVE=0, OVERLAP=2)
        )

    def draw(
        self,
        canvas: Canvas,
        lens: Lens,
        uniforms: Mapping[str, object],
        *,
        inter_curves: bool,
        defended: bool,
    ) -> None:
        target = canvas.framebuffer
        pen = max(max(lens.size) / 1280, 0.75)
        given = {**uniforms, "phosphor": _ORANGE if defended else _BLUE, "pen": pen}
        target.clear()
        if inter_curves:
            self._inter_curves.draw(target, strip_vertices(lens.size), **given)
            self._lap("inter-curves")
        # The nth curve ahead needs at most n times as many segments as the first.
        segments = math.ceil(lens.size[0] / lens.focal * SPACING) + 3
        with blending(self._ctx, moderngl.MAX):
            corners = 6 * segments * CURVES * (CURVES + 1) // 2
            self._curves.draw(target, corners, segments=segments, **given)
        self._lap("curves")
