"""Passes drawn as upright strips, over just the ground or just the sky."""

from collections.abc import Mapping
from typing import Any

import moderngl

from flyby.look import Size
from flyby.render.gl import Canvas, Owner, Pass

GROUND, SKY, OPEN_SKY = range(3)


class Strips(Pass):
    """See shaders/strips.glsl. `overlap` is how many pixels a strip reaches past the skyline."""

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        vertex: str,
        cover: int,
        *,
        overlap: int = 2,
        fours: bool = False,
        **defines: Any,
    ) -> None:
        self._width = 256 if fours else 64  # blocks along a strip's diagonal are shaded twice
        covers = {"GROUND": GROUND, "SKY": SKY, "COVER": cover, "FOURS": fours}
        defines |= {**covers, "STRIP": self._width, "OVERLAP": overlap}
        super().__init__(ctx, fragment, vertex, **defines)

    def cover(self, target: moderngl.Framebuffer, size: Size, given: Mapping[str, object]) -> None:
        """`size` is the picture's; the target may be smaller."""
        self.draw(target, 6 * -(-size[0] // self._width), **given)


class Fours(Owner):
    """The target of passes that draw four pixels in each fragment. See shaders/four.glsl."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._packed, self._unpacked = self.add(Canvas(ctx, 4, "i4")), self.add(Canvas(ctx))
        self._bytes = self.add(ctx.buffer(reserve=16, dynamic=True))

    def draw(self, canvas: Canvas, given: Mapping[str, object], *passes: Strips) -> None:
        fragments, height = -(-canvas.size[0] // 4), canvas.size[1]
        packed = self._packed.sized((fragments, height))
        packed.clear()
        for strips in passes:
            strips.cover(packed, canvas.size, given)
        if self._bytes.size != 16 * fragments * height:
            self._bytes.orphan(16 * fragments * height)
        # The bytes pass through a buffer, which stays on the GPU, to be read as RGBA.
        self._packed.texture.read_into(self._bytes)
        if 4 * fragments == canvas.size[0]:
            canvas.texture.write(self._bytes)
        else:
            padded = self._unpacked.sized((4 * fragments, height))
            self._unpacked.texture.write(self._bytes)
            self._ctx.copy_framebuffer(canvas.framebuffer, padded)
