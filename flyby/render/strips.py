"""Passes drawn as upright strips, over just the band of the picture that needs them."""

from enum import IntEnum
from typing import Any

import moderngl

from flyby.base.size import Size
from flyby.render.gl.passes import Canvas, Owner, Pass, Uniforms


class Border(IntEnum):
    TOP = 0
    SKYLINE = 1  # only sky lies above it
    OPAQUE = 2  # no sky shows below it
    WATERLINE = 3  # no water lies above it
    REFLECTED = 4  # no ripple takes its reflection from above it
    BOTTOM = 5


class Strips(Pass):
    """See shaders/strips.glsl. `overlap` is the margin in pixels that each border keeps."""

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        vertex: str,
        above: Border = Border.SKYLINE,
        below: Border = Border.BOTTOM,
        *,
        overlap: int = 2,
        width: int = 64,
        fours: bool = False,
        **defines: Any,
    ) -> None:
        # Narrow strips follow the skyline closely, but blocks on a diagonal are shaded twice.
        self._width = 4 * width if fours else width
        self.from_the_top = above == Border.TOP
        defines |= {**Border.__members__, "FROM": above, "TO": below, "FOURS": fours}
        super().__init__(ctx, fragment, vertex, STRIP=self._width, OVERLAP=overlap, **defines)

    def cover(self, target: moderngl.Framebuffer, size: Size, given: Uniforms) -> None:
        """`size` is the picture's; the target may be smaller."""
        self.draw(target, 6 * -(-size[0] // self._width), **given)


class Fours(Owner):
    """The target of passes that draw four pixels in each fragment. See shaders/four.glsl."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._packed, self._unpacked = self.add(Canvas(ctx, 4, "i4")), self.add(Canvas(ctx))
        self._bytes = self.add(ctx.buffer(reserve=16, dynamic=True))

    def draw(self, size: Size, given: Uniforms, *passes: Strips) -> Canvas:
        packed = self._packed.sized((-(-size[0] // 4), size[1]))
        if not passes[0].from_the_top:
            packed.clear()
        for strips in passes:
            strips.cover(packed, size, given)
        return self._packed

    def unpack(self, canvas: Canvas) -> None:
        """Puts what was last drawn into an ordinary canvas of its size."""
        fragments, height = self._packed.size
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
