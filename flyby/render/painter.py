"""Draws a shot into a texture. The window, a replay and a file all come through here."""

from dataclasses import replace
from functools import cached_property

import moderngl

from flyby.base.constants import RETRO_WIDTH, SPACING
from flyby.base.size import Size
from flyby.model.look import COMPARE, INTERPOLATED, MODES, RAYTRACED, WIREFRAME
from flyby.model.shot import Shot
from flyby.render.daylight import air_uniforms, nearest_name
from flyby.render.gl.passes import Canvas, Owner, Pass, Uniforms
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.lens import Lens, make_lens
from flyby.render.lines import Lines
from flyby.render.raytraced import Raytracer
from flyby.render.scroller import RING, Scroller
from flyby.render.strips import Fours
from flyby.render.visibility import Visibility

_RETRO_FOCAL = 255.0  # the original scaled a curve by 255 / z


class Painter(Owner):
    """Each mode's shaders are compiled when it is first drawn. Row 0 is a picture's top."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self.stopwatch = Stopwatch(ctx)
        self._scroller = self.add(Scroller(ctx))
        self._picture = self.add(Canvas(ctx))
        self._earlier, self._enlarged = self.add(Canvas(ctx)), self.add(Canvas(ctx))
        self._fours = self.add(Fours(ctx))
        self._passes: dict[str, Pass] = {}
        self._sweeps: dict[bool, Visibility] = {}
        self._seen: Uniforms = {}  # the uniforms and textures of the last sweep

    def draw(self, shot: Shot, size: Size, fine: bool, *, for_bytes: bool = False) -> Canvas:
        """The canvas that holds the picture until the next call.

        With `for_bytes`, it need only hold the picture's RGBA bytes, which can save two copies.
        """
        rows = self._scroller.follow(shot.world, shot.camera)
        self.stopwatch.lap("terrain")
        if not shot.look.retro:
            self._picture.sized(size)
            if (
                for_bytes
                and shot.look.mode == RAYTRACED
                and shot.painted is None
                and size[0] % 4 == 0
            ):
                return self._trace(shot, rows, fine)
            self._compose(shot, rows, fine)
            return self._picture
        scale = max(size[0] // RETRO_WIDTH, 1)
        self._picture.sized((RETRO_WIDTH, -(-size[1] // scale)))
        self._compose(replace(shot, camera=replace(shot.camera, bank=0.0, yaw=0.0)), rows, fine)
        left = (size[0] - scale * RETRO_WIDTH) // 2
        self._pass("retro/enlarge").draw(
            self._enlarged.sized(size), picture=self._picture.texture, scale=scale, left=left
        )
        self.stopwatch.lap("enlarge")
        return self._enlarged

    def _compose(self, shot: Shot, rows: Uniforms, fine: bool) -> None:
        mode, picture = shot.look.mode, self._picture
        if shot.painted is not None and shot.painted < 1.0:
            self._draw_mode(INTERPOLATED if mode == INTERPOLATED else WIREFRAME, shot, rows, fine)
            lines = self._earlier.copy(picture)
            self._draw_mode(RAYTRACED, shot, rows, fine)
            self._pass("paint_in").draw(
                picture.framebuffer, 3, lines=lines, painted=shot.painted, **self._seen
            )
        elif shot.painted is not None:
            self._draw_mode(RAYTRACED, shot, rows, fine)
        elif mode == COMPARE:
            self._draw_mode(MODES[0], shot, rows, fine)
            for done, part in enumerate(MODES[1:], 1):
                earlier = self._earlier.copy(picture)
                self._draw_mode(part, shot, rows, fine)
                border = picture.size[0] * done // len(MODES)
                self._pass("split").draw(picture.framebuffer, left_part=earlier, border=border)
        else:
            self._draw_mode(mode, shot, rows, fine)

    def _draw_mode(self, mode: str, shot: Shot, rows: Uniforms, fine: bool) -> None:
        retro, picture = shot.look.retro, self._picture
        if mode == RAYTRACED and not retro:
            if self._trace(shot, rows, fine) is not picture:
                self._fours.unpack(picture)
            return
        if mode == RAYTRACED:
            self._light(shot, "noon")  # the original had one light, from the right
        lens = make_lens(shot.camera, picture.size, _RETRO_FOCAL if retro else None)
        self._sweep(lens, rows, SPACING if mode == WIREFRAME else 1, retro)
        inter_curves = mode == INTERPOLATED
        if retro:
            self._pass("retro/shades" if mode == RAYTRACED else "retro/lines").draw(
                picture.framebuffer,
                3,
                inter_curves=inter_curves,
                defended=shot.defended,
                **self._seen,
            )
            self.stopwatch.lap("retro")
        else:
            self._lines.draw(
                picture, lens, self._seen, inter_curves=inter_curves, defended=shot.defended
            )

    def _trace(self, shot: Shot, rows: Uniforms, fine: bool) -> Canvas:
        """Returns the picture, which in `fast` is still packed."""
        uniforms, night = rows | air_uniforms(shot), shot.look.time_of_day == "night"
        size = self._picture.size

        def sweep(nudge: float) -> Uniforms:
            return self._sweep(make_lens(shot.camera, size, nudge=nudge), uniforms, 1, False)

        self._light(shot, nearest_name(shot.look.hour))
        if not fine:
            return self.raytracer.draw_fast(size, sweep, night)
        self.raytracer.draw_fine(self._picture, sweep, night)
        return self._picture

    def _light(self, shot: Shot, time_of_day: str) -> None:
        self._scroller.light(shot.world, shot.camera, time_of_day)
        self.stopwatch.lap("light")

    def _sweep(self, lens: Lens, uniforms: Uniforms, stride: int, retro: bool) -> Uniforms:
        if retro not in self._sweeps:
            self._sweeps[retro] = self.add(Visibility(self._ctx, RING=RING, RETRO=retro))
        self._seen = self._sweeps[retro].sweep(lens.size, uniforms | lens.uniforms(), stride)
        self.stopwatch.lap("visibility")
        return self._seen

    def _pass(self, name: str) -> Pass:
        if name not in self._passes:
            self._passes[name] = self.add(Pass(self._ctx, f"{name}.frag", RING=RING, RETRO=1))
        return self._passes[name]

    @cached_property
    def raytracer(self) -> Raytracer:
        return self.add(Raytracer(self._ctx, self._fours, self.stopwatch))

    @cached_property
    def _lines(self) -> Lines:
        return self.add(Lines(self._ctx, self._fours, self.stopwatch))
