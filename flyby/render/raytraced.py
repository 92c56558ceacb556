"""The ray-traced mode: sky, lit ground and water, and smooth silhouettes."""

from collections.abc import Callable
from typing import Any

import moderngl

from flyby.base.size import Size
from flyby.render.daylight import RANGES
from flyby.render.detail import DETAIL_SIZE, LAYERS, Detail
from flyby.render.gl.passes import Canvas, Owner, Uniforms, depth_test
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.scroller import RING
from flyby.render.strips import Border, Fours, Strips

Sweep = Callable[[float], Uniforms]  # finds the hits for a lens nudged by a share of a pixel

_NUDGES = {"first": -0.25, "second": 0.25}  # `fine` takes two samples on each pixel's diagonal
_CLOUD_TEXELS = 320  # the fewest across that `fast` aims for
# The passes that are drawn small, and what they cover.
_SMALL = {"clouds": (Border.TOP, Border.OPAQUE), "mirror": (Border.REFLECTED, Border.BOTTOM)}
_SMALL_PASS_OVERLAP = 12  # pixels that filtering them reads beyond that


class Raytracer(Owner):
    def __init__(self, ctx: moderngl.Context, fours: Fours, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._fours, self._lap = ctx, fours, stopwatch.lap
        self._detail = self.add(Detail(ctx))
        self._smalls = {name: self.add(Canvas(ctx, 4, "f2", smooth=True)) for name in _SMALL}
        self._samples = {name: self.add(Canvas(ctx, depth=True)) for name in _NUDGES}
        self._jagged = self.add(Canvas(ctx))
        self._passes: dict[tuple[object, ...], Strips] = {}

    def draw_fast(self, size: Size, sweep: Sweep, night: bool) -> Canvas:
        """Leaves the picture packed, four pixels to a texel."""
        given = {**sweep(0.0), "detail": self._detail.texture}
        shrink = min(max(max(size) // _CLOUD_TEXELS, 2), 4)
        given["clouds"] = self._small("clouds", size, shrink, given, NIGHT=night, FINE=0)
        packed = self._fours.draw(
            size,
            given,
            self._pass("fast/sky", Border.TOP, Border.SKYLINE, fours=True, NIGHT=night),
            self._pass("fast/ground", Border.SKYLINE, Border.OPAQUE, fours=True, NIGHT=night),
            self._pass("fast/ground", Border.OPAQUE, Border.BOTTOM, fours=True, NIGHT=0),
        )
        self._lap("shading")
        return packed

    def draw_fine(self, canvas: Canvas, sweep: Sweep, night: bool) -> None:
        size, shared = canvas.size, Uniforms(detail=self._detail.texture)
        for name, nudge in _NUDGES.items():
            given = {**sweep(nudge), **shared, "nudge": nudge}
            if "clouds" not in shared:
                shared["clouds"] = self._small("clouds", size, 2, given, NIGHT=night, FINE=1)
                shared["mirror"] = self._small("mirror", size, 3, given)
            shared[name] = self._sample(self._samples[name], size, given | shared, close=nudge > 0)
        for band in ((Border.TOP, Border.OPAQUE), (Border.OPAQUE, Border.BOTTOM)):
            finish = self._pass("fine/finish", *band, overlap=4, NIGHT=night)
            finish.cover(canvas.framebuffer, size, given | shared)
        self._lap("sky")

    def _sample(self, canvas: Canvas, size: Size, given: Uniforms, close: bool) -> moderngl.Texture:
        target = canvas.sized(size)
        target.clear()
        # The ground marks its silhouettes in the depth buffer, so the next pass visits only those.
        with depth_test(self._ctx, "1"):
            for band in ((Border.SKYLINE, Border.WATERLINE), (Border.WATERLINE, Border.BOTTOM)):
                self._pass("fine/ground", *band, CLOSE=close, NIGHT=0).cover(target, size, given)
        self._lap("shading")
        jagged = self._jagged.copy(canvas)
        with depth_test(self._ctx, ">"):
            edges = self._pass("fine/edges", Border.SKYLINE, Border.BOTTOM)
            edges.cover(target, size, given | {"jagged": jagged})
        self._lap("edges")
        return canvas.texture

    def _small(
        self, name: str, size: Size, shrink: int, given: Uniforms, **defines: Any
    ) -> moderngl.Texture:
        """Draws something that changes slowly across the picture at a fraction of its size."""
        canvas = self._smalls[name]
        target = canvas.sized((-(-size[0] // shrink), -(-size[1] // shrink)))
        target.clear()
        strips = self._pass(name, *_SMALL[name], overlap=_SMALL_PASS_OVERLAP, width=128, **defines)
        strips.cover(target, size, given)
        self._lap(name)
        return canvas.texture

    def _pass(self, name: str, above: Border, below: Border, **options: Any) -> Strips:
        key = (name, above, below, *options.items())
        if key not in self._passes:
            options |= LAYERS | RANGES | {"RING": RING, "DETAIL_SIZE": DETAIL_SIZE}
            strips = Strips(self._ctx, f"{name}.frag", "scene.vert", above, below, **options)
            self._passes[key] = self.add(strips)
        return self._passes[key]
