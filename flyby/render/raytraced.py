"""The ray-traced mode: sky, lit ground and water, and smooth silhouettes."""

from collections.abc import Callable, Mapping
from typing import Any

import moderngl

from flyby.look import Size
from flyby.render.daylight import RANGES
from flyby.render.detail import DETAIL_SIZE, LAYERS, make_detail
from flyby.render.gl import Canvas, Owner, Pass, blending, depth_test
from flyby.render.scroller import RING
from flyby.render.stopwatch import Stopwatch
from flyby.render.strips import GROUND, OPEN_SKY, SKY, Fours, Strips

Uniforms = Mapping[str, object]

_NUDGES = (-0.25, 0.25)  # `fine` takes two samples on each pixel's diagonal
_SMALL = {"clouds": SKY, "mirror": GROUND}  # the passes drawn small, and what they cover
_CLOUD_TEXELS = 320  # the fewest across that `fast` aims for
_SMALL_PASS_OVERLAP = 12  # pixels that filtering a small pass reads beyond the skyline


class Raytracer(Owner):
    """Both ways of drawing take `sweep`, which finds the hits for a nudged lens."""

    def __init__(self, ctx: moderngl.Context, fours: Fours, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._fours, self._lap = ctx, fours, stopwatch.lap
        self._detail = self.add(make_detail(ctx))
        self._smalls = {name: self.add(Canvas(ctx, 4, "f2", smooth=True)) for name in _SMALL}
        self._jagged, self._first_sample = self.add(Canvas(ctx)), self.add(Canvas(ctx))
        self._edges = self.add(Pass(ctx, "fine/edges.frag"))
        self._average = self.add(Pass(ctx, "fine/average.frag"))
        self._passes: dict[tuple[str, bool], Strips] = {}

    def draw_fast(self, canvas: Canvas, sweep: Callable[[float], Uniforms], night: bool) -> None:
        given = {**sweep(0.0), "detail": self._detail}
        shrink = min(max(max(canvas.size) // _CLOUD_TEXELS, 2), 4)
        given["clouds"] = self._small("clouds", canvas.size, shrink, given, night)
        sky = self._pass("fast/sky", OPEN_SKY, night, fours=True)
        self._fours.draw(canvas, given, sky, self._pass("fast/ground", GROUND, night, fours=True))
        self._lap("shading")

    def draw_fine(self, canvas: Canvas, sweep: Callable[[float], Uniforms], night: bool) -> None:
        small: dict[str, object] = {}
        for nudge in _NUDGES:
            given = {**sweep(nudge), "detail": self._detail, "nudge": nudge}
            if small:
                self._first_sample.copy(canvas)
            else:
                small = {name: self._small(name, canvas.size, 2, given, night) for name in _SMALL}
            self._sample(canvas, given | small, night)
        with blending(self._ctx):
            self._average.draw(canvas.framebuffer, other=self._first_sample.texture)
        self._lap("edges")

    def _sample(self, canvas: Canvas, given: Uniforms, night: bool) -> None:
        target = canvas.framebuffer
        target.clear()
        self._pass("fine/sky", SKY, night).cover(target, canvas.size, given)
        # The ground marks its silhouettes in the depth buffer, so the last pass visits only those.
        with blending(self._ctx), depth_test(self._ctx, "1"):
            self._pass("fine/ground", GROUND).cover(target, canvas.size, given)
        self._lap("shading")
        jagged = self._jagged.copy(canvas)
        with depth_test(self._ctx, ">"):
            self._edges.draw(target, hits=given["hits"], jagged=jagged)
        self._lap("edges")

    def _small(
        self, name: str, size: Size, shrink: int, given: Uniforms, night: bool
    ) -> moderngl.Texture:
        """Draws something that changes slowly across the picture at a fraction of its size."""
        canvas = self._smalls[name]
        target = canvas.sized((-(-size[0] // shrink), -(-size[1] // shrink)))
        target.clear()
        self._pass(name, _SMALL[name], night, overlap=_SMALL_PASS_OVERLAP).cover(
            target, size, given
        )
        self._lap(name)
        return canvas.texture

    def _pass(self, name: str, cover: int, night: bool = False, **options: Any) -> Strips:
        if (name, night) not in self._passes:
            defines = LAYERS | RANGES | {"RING": RING, "DETAIL_SIZE": DETAIL_SIZE, "NIGHT": night}
            strips = Strips(self._ctx, f"{name}.frag", "scene.vert", cover, **options, **defines)
            self._passes[name, night] = self.add(strips)
        return self._passes[name, night]
