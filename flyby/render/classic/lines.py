"""The two line modes, drawn like a vector display."""

import math

import moderngl

from flyby.model.lens import Lens
from flyby.model.shot import Shot
from flyby.render.classic.curves import FIELDS, boxes_of
from flyby.render.classic.ruling import Ruling, course_of, ruling_of
from flyby.render.classic.waters import Waters
from flyby.render.clipmap.rings import Rings
from flyby.render.gl.packed import SQUARE, PackedCanvas
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.squares import GROUND, Squares, square_pass
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.gl.uniforms import Textures
from flyby.render.quality import FOR_LINES, Quality

_BLUE, _ORANGE = (0.10, 0.48, 1.0), (1.0, 0.43, 0.04)
_FINE_REACH = 220.0  # of the first level of detail, off the course; over half of the rings' own
_SEEN_FROM_ABOVE = 2.55  # the reach, in altitudes, of a view that is held to the course's curves
_BOLD = 110.0  # the depth at which a curve of the course is half as wide as at the eye


def _ruling(shot: Shot) -> Ruling:
    if not shot.on_course:
        return ruling_of(shot.world, shot.camera)
    ruling = course_of(shot.world, shot.camera)
    return ruling._replace(reach=max(ruling.reach, _SEEN_FROM_ABOVE * shot.camera.altitude))


def quality_of_lines(shot: Shot) -> Quality:
    """Off the course the sweep goes much farther, so it is coarser."""
    off = _ruling(shot).off_course
    return FOR_LINES._replace(
        plane_gap=4.0 if off > 0.9 else 2.0, shape_reach=_FINE_REACH / max(off, 1e-9)
    )


def reach_of_lines(shot: Shot) -> float:
    return _ruling(shot).reach


class Lines(Owner):
    def __init__(
        self, ctx: moderngl.Context, packed: PackedCanvas, waters: Waters, stopwatch: Stopwatch
    ) -> None:
        super().__init__()
        self._ctx, self._packed, self._lap = ctx, packed, stopwatch.lap
        self._waters = waters
        self._sky = self.add(square_pass(ctx, "classic/sky.frag"))
        self._inter_curves: list[tuple[Pass, Squares]] = []
        self._boxes = self.add(ctx.buffer(reserve=16, dynamic=True))
        layout = [(self._boxes, f"{'4f ' * len(FIELDS)}/i", *FIELDS)]
        self._curves = {}
        for over_ground in (False, True):
            shaders = "classic/curves.frag", "classic/curves.vert"
            curves = self.add(Pass(ctx, *shaders, OVER_GROUND=over_ground))
            self._curves[over_ground] = curves, self.add(ctx.vertex_array(curves.program, layout))

    def draw(
        self, canvas: Canvas, lens: Lens, rings: Rings, shot: Shot, ground: Textures | None
    ) -> None:
        """With the `ground`'s hits, it draws the inter-curves too, and they hide the curves."""
        ruling = _ruling(shot)
        ink = {
            "phosphor": _ORANGE if shot.defended else _BLUE,
            "pen": max(max(lens.size) / 1280, 0.75),
        }
        if ground:
            yaw = math.radians(shot.camera.yaw % 360)
            rightward = math.cos(yaw), -math.sin(yaw)
            self._draw_inter_curves(canvas, ruling, ground, ink | {"rightward": rightward})
            ruling = course_of(shot.world, shot.camera, 1.0 - ruling.off_course)
        else:
            canvas.framebuffer.clear()
            # Far more curves are drawn off the course, so each takes half as many samples.
            rings = rings._replace(shape_reach=rings.shape_reach / (1.0 + ruling.off_course))
        boxes = boxes_of(ruling, lens, rings, self._waters.shores, not ground)
        if len(boxes):
            self._boxes.orphan(boxes.nbytes)
            self._boxes.write(boxes)
            curves, array = self._curves[bool(ground)]
            canvas.framebuffer.use()
            curves.set(ground, bold=_BOLD + 0.5 * ruling.off_course * ruling.spread.height, **ink)
            with blending(self._ctx, moderngl.MAX):
                array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(boxes))
        self._lap("curves")

    def _draw_inter_curves(
        self, canvas: Canvas, ruling: Ruling, ground: Textures, ink: dict[str, object]
    ) -> None:
        if not self._inter_curves:  # for the course, and for one family or two off it
            self._inter_curves = [self._ruler(families) for families in range(3)]
        inter, squares = self._inter_curves[len(ruling.families) if ruling.off_course else 0]
        first, second = (
            (math.sin(family.heading), math.cos(family.heading), family.past, family.weight)
            for family in (ruling.families[0], ruling.families[-1])
        )
        given = {"first": first, "second": second, "off_course": ruling.off_course}
        inter.set(shores=self._waters.texture, spread=ruling.spread, **given, **ink)
        self._packed.draw(canvas.size, ground, squares)
        self._packed.unpack(canvas)
        self._lap("inter-curves")

    def _ruler(self, families: int) -> tuple[Pass, Squares]:
        inter = self.add(square_pass(self._ctx, "classic/inter.frag", FAMILIES=families))
        squares = Squares(self._ctx, lambda held: inter if held & GROUND else self._sky, SQUARE)
        return inter, self.add(squares)
