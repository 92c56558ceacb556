"""Passes drawn as upright strips, over just the band of the picture that needs them."""

from enum import IntEnum
from typing import Any

import moderngl

from flyby.base.size import Size
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.uniforms import Textures

STRIP = 64  # pixels across


class Border(IntEnum):
    """Rows of a strip. What one says of the rows below holds as far as the next."""

    TOP = 0
    SKYLINE = 1  # only sky lies above it
    OPAQUE = 2  # no sky shows below it
    WATERLINE = 3  # no water lies above it
    # These four follow SKYLINE and each other, and part the picture for `fast`.
    SOLID = 4  # below it there is no sky
    MIXED = 5  # below it there may be anything
    NEAR = 6  # below it all ground is on the first level of detail
    CLOSE = 7  # below it some of that is close enough to need finer detail
    BOTTOM = 8


class Strips(Pass):
    """See shaders/lib/strips.vert. `overlap` widens the band, in shares of the picture."""

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        above: Border,
        below: Border,
        *,
        overlap: float = 0.0,
        packed: bool = False,
        **defines: Any,
    ) -> None:
        # Narrow strips follow the skyline closely, but blocks on a diagonal are shaded twice.
        self._width = 2 * STRIP if packed else STRIP
        defines |= {**Border.__members__, "FROM": above, "TO": below, "PACKED": packed}
        defines |= {"STRIP": STRIP, "WIDTH": self._width, "OVERLAP": overlap}
        super().__init__(ctx, fragment, "lib/strips.vert", **defines)

    def cover(
        self, target: moderngl.Framebuffer, size: Size, textures: Textures, **uniforms: object
    ) -> None:
        """`size` is the picture's; the target may be smaller."""
        self.draw(target, 6 * -(-size[0] // self._width), textures, **uniforms)


class PackedCanvas(Owner):
    """The target of passes that draw four pixels in each fragment. See shaders/lib/packed.glsl."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._packed, self._padded = self.add(Canvas(ctx, 4, "i4")), self.add(Canvas(ctx))
        self._bytes = self.add(ctx.buffer(reserve=16, dynamic=True))

    def draw(self, size: Size, textures: Textures, *passes: Strips, **uniforms: object) -> Canvas:
        """Between them, the passes must cover the picture."""
        packed = self._packed.sized((-(-size[0] // 4), size[1]))
        for strips in passes:
            strips.cover(packed, size, textures, **uniforms)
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
            padded = self._padded.sized((4 * fragments, height))
            self._padded.texture.write(self._bytes)
            self._ctx.copy_framebuffer(canvas.framebuffer, padded)
