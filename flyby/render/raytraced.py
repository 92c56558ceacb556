"""The ray-traced mode: sky, lit ground and water, and smooth silhouettes."""

from collections.abc import Mapping

import moderngl

from flyby.look import Size
from flyby.render.detail import DETAIL_SIZE, LAYERS, make_detail
from flyby.render.gl import Canvas, Owner, Pass, blending, depth_test
from flyby.render.scroller import RING
from flyby.render.stopwatch import Stopwatch

STRIP = 64  # pixels; ground and sky are drawn in upright strips that stop at the skyline


def strip_vertices(size: Size) -> int:
    return 6 * -(-size[0] // STRIP)


def _shrunk(size: Size, factor: int) -> Size:
    return -(-size[0] // factor), -(-size[1] // factor)


class Raytracer(Owner):
    def __init__(self, ctx: moderngl.Context, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._lap = ctx, stopwatch.lap
        self._detail = self.add(make_detail(ctx))
        self._clouds = self.add(Canvas(ctx, 4, "f2", smooth=True))
        self._mirror = self.add(Canvas(ctx, 4, "f2", smooth=True))
        self._jagged = self.add(Canvas(ctx))
        self._edges = self.add(Pass(ctx, "edges.frag"))
        self._passes: dict[tuple[object, ...], Pass] = {}

    def backdrop(self, size: Size, uniforms: Mapping[str, object], fine: bool) -> None:
        """Draws, small, what changes slowly across the picture: clouds and reflections."""
        self._detail.filter = (
            moderngl.LINEAR_MIPMAP_LINEAR if fine else moderngl.LINEAR_MIPMAP_NEAREST,
            moderngl.LINEAR,
        )
        given, corners = {**uniforms, "detail": self._detail}, strip_vertices(size)
        clouds = self._clouds.sized(_shrunk(size, 2 if fine else 4))
        self._pass("clouds", ABOVE=1, OVERLAP=8).draw(clouds, corners, **given)
        self._lap("clouds")
        if fine:
            mirror = self._mirror.sized(_shrunk(size, 2))
            mirror.clear()
            self._pass("mirror", ABOVE=0, OVERLAP=8).draw(mirror, corners, **given)
            self._lap("reflection")

    def draw(self, canvas: Canvas, uniforms: Mapping[str, object], fine: bool, night: bool) -> None:
        """Call `backdrop` first."""
        given = {**uniforms, "detail": self._detail, "clouds": self._clouds.texture}
        if fine:
            given["mirror"] = self._mirror.texture
        target, corners = canvas.framebuffer, strip_vertices(canvas.size)
        target.clear()
        self._pass("sky", ABOVE=1, OVERLAP=2, NIGHT=night).draw(target, corners, **given)
        self._lap("sky")
        # The ground marks its silhouettes in the depth buffer, so the last pass visits only those.
        with blending(self._ctx), depth_test(self._ctx, "1"):
            self._pass("ground", ABOVE=0, OVERLAP=2, FINE=fine).draw(target, corners, **given)
        self._lap("ground")
        jagged = self._jagged.copy(canvas)
        with depth_test(self._ctx, ">"):
            self._edges.draw(target, hits=given["hits"], jagged=jagged)
        self._lap("edges")

    def _pass(self, name: str, **defines: int) -> Pass:
        key = (name, *defines.values())
        if key not in self._passes:
            defines |= {**LAYERS, "STRIP": STRIP, "RING": RING, "DETAIL_SIZE": DETAIL_SIZE}
            self._passes[key] = self.add(Pass(self._ctx, f"{name}.frag", "scene.vert", **defines))
        return self._passes[key]
