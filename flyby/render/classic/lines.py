"""The two line modes, drawn like a vector display."""

import moderngl

from flyby.base.constants import CURVES, SPACING
from flyby.model.lens import Lens
from flyby.model.shot import Shot
from flyby.render.classic.curves import FIELDS, trace_curves
from flyby.render.clipmap.rings import Rings
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.gl.strips import Border, PackedCanvas, Strips
from flyby.render.gl.uniforms import Textures

_BLUE, _ORANGE = (0.10, 0.48, 1.0), (1.0, 0.43, 0.04)
_LOW, _HIGH = 200.0, 1000.0  # altitudes between which ever more curves are drawn


def reach_of_lines(shot: Shot) -> float:
    """Ten curves; from high above, where those would lie below the picture, up to 50."""
    altitude = shot.camera.altitude
    return CURVES * SPACING * (1.0 + 4.0 * min(max((altitude - _LOW) / (_HIGH - _LOW), 0.0), 1.0))


class Lines(Owner):
    def __init__(self, ctx: moderngl.Context, packed: PackedCanvas, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._packed, self._lap = ctx, packed, stopwatch.lap
        self._inter_curves = self.add(
            Strips(ctx, "classic/inter.frag", Border.TOP, Border.BOTTOM, packed=True)
        )
        self._boxes = self.add(ctx.buffer(reserve=16, dynamic=True))
        layout = [(self._boxes, f"{'4f ' * len(FIELDS)}/i", *FIELDS)]
        self._curves = {}
        for over_ground in (False, True):
            shaders = "classic/curves.frag", "classic/curves.vert"
            curves = self.add(Pass(ctx, *shaders, OVER_GROUND=over_ground))
            self._curves[over_ground] = curves, self.add(ctx.vertex_array(curves.program, layout))

    def draw(
        self,
        canvas: Canvas,
        lens: Lens,
        rings: Rings,
        shot: Shot,
        ground: Textures | None,
    ) -> None:
        """With the `ground`'s hits, it draws the inter-curves too, and they hide the curves."""
        ink = {
            "phosphor": _ORANGE if shot.defended else _BLUE,
            "pen": max(max(lens.size) / 1280, 0.75),
        }
        if ground:
            self._packed.draw(canvas.size, ground, self._inter_curves, **ink)
            self._packed.unpack(canvas)
            self._lap("inter-curves")
        else:
            canvas.framebuffer.clear()
        boxes = trace_curves(
            rings, lens.to_pixel, lens.size, shot.camera.distance % SPACING, not ground
        )
        if len(boxes):
            self._boxes.orphan(boxes.nbytes)
            self._boxes.write(boxes)
            curves, array = self._curves[bool(ground)]
            canvas.framebuffer.use()
            curves.set(ground, **ink)
            with blending(self._ctx, moderngl.MAX):
                array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(boxes))
        self._lap("curves")
