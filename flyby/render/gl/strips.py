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
    # These four follow SKYLINE and each other, and part the picture for `fast`.
    SOLID = 3  # below it there is no sky
    MIXED = 4  # below it there may be anything
    NEAR = 5  # below it all ground is on the first level of detail
    CLOSE = 6  # below it some of that is close enough to need finer detail
    BOTTOM = 7


class Strips(Pass):
    """See shaders/lib/strips.vert. `overlap` widens the band, in shares of the picture.

    A pass that is drawn small wants strips that are more times `wide`.
    """

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        above: Border,
        below: Border,
        *,
        overlap: float = 0.0,
        packed: bool = False,
        wide: int = 2,
        **defines: Any,
    ) -> None:
        # Narrow strips follow the skyline closely, but blocks on a diagonal are shaded twice.
        self._width = wide * STRIP
        defines |= {**Border.__members__, "FROM": above, "TO": below, "PACKED": packed}
        defines |= {"STRIP": STRIP, "WIDTH": self._width, "OVERLAP": overlap}
        super().__init__(ctx, fragment, "lib/strips.vert", **defines)

    def cover(
        self, target: moderngl.Framebuffer, size: Size, textures: Textures, **uniforms: object
    ) -> None:
        """`size` is the picture's; the target may be smaller."""
        self.draw(target, 6 * -(-size[0] // self._width), textures, **uniforms)


class PackedCanvas(Owner):
    """The target of passes that draw a block in each fragment. See shaders/lib/packed.glsl."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._rows = self.add(Canvas(ctx, 4, "i4", outputs=2))
        self._padded = self.add(Canvas(ctx))
        self._bytes = self.add(ctx.buffer(reserve=16, dynamic=True))

    def draw(self, size: Size, textures: Textures, *passes: Strips, **uniforms: object) -> Canvas:
        """Between them, the passes must cover the picture.

        The canvas that is returned has the upper rows' bytes in its first output's viewport, and
        the lower rows' in its second's.
        """
        across, down = -(-size[0] // 4), -(-size[1] // 2)
        target = self._rows.sized((2 * across, down))
        target.viewport = 0, 0, across, down
        for strips in passes:
            strips.cover(target, size, textures, **uniforms)
        return self._rows

    def unpack(self, canvas: Canvas) -> None:
        """Puts what was last drawn into an ordinary canvas of its size."""
        target = self._rows.framebuffer
        _, _, across, down = target.viewport
        if self._bytes.size != 32 * across * down:
            self._bytes.orphan(32 * across * down)
        # The bytes pass through a buffer, which stays on the GPU. Each lower row is put after its
        # upper, and then all are read as RGBA.
        target.read_into(self._bytes, target.viewport, components=4, attachment=1, dtype="i4")
        self._rows.texture.write(self._bytes, (across, 0, across, down))
        self._rows.texture.read_into(self._bytes)
        if whole_blocks(canvas.size):
            canvas.texture.write(self._bytes)
        else:
            padded = self._padded.sized((4 * across, 2 * down))
            self._padded.texture.write(self._bytes)
            self._ctx.copy_framebuffer(canvas.framebuffer, padded)


def whole_blocks(size: Size) -> bool:
    return size[0] % 4 == size[1] % 2 == 0
