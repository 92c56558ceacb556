"""The target of passes that draw a block of pixels in each fragment. See lib/packed.glsl."""

import moderngl

from flyby.base.size import Size
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.squares import Squares
from flyby.render.gl.uniforms import Textures

BLOCK = 4  # pixels along its side
SQUARE = 16  # blocks


class PackedCanvas(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._rows = self.add(Canvas(ctx, 4, "i4", outputs=BLOCK))
        self._side_by_side = self.add(Canvas(ctx, 4, "i4"))
        self._padded = self.add(Canvas(ctx))
        self._bytes = self.add(ctx.buffer(reserve=16, dynamic=True))

    def draw(self, size: Size, textures: Textures, squares: Squares) -> Canvas:
        """Each output of the canvas that is returned has the bytes of one row of every block."""
        across, down = -(-size[0] // BLOCK), -(-size[1] // BLOCK)
        squares.draw(self._rows.sized((across, down)), (BLOCK * across, BLOCK * down), textures)
        return self._rows

    def unpack(self, canvas: Canvas) -> None:
        """Puts what was last drawn into an ordinary canvas of its size."""
        across, down = self._rows.size
        if self._bytes.size != 4 * BLOCK**2 * across * down:
            self._bytes.orphan(4 * BLOCK**2 * across * down)
        # The bytes pass through a buffer, which stays on the GPU. A block's rows are put side by
        # side, and then all are read as RGBA.
        self._side_by_side.sized((BLOCK * across, down))
        for row, texture in enumerate(self._rows.textures):
            texture.read_into(self._bytes)
            self._side_by_side.texture.write(self._bytes, (row * across, 0, across, down))
        self._side_by_side.texture.read_into(self._bytes)
        if whole_blocks(canvas.size):
            canvas.texture.write(self._bytes)
        else:
            padded = self._padded.sized((BLOCK * across, BLOCK * down))
            self._padded.texture.write(self._bytes)
            self._ctx.copy_framebuffer(canvas.framebuffer, padded)


def whole_blocks(size: Size) -> bool:
    return size[0] % BLOCK == size[1] % BLOCK == 0
