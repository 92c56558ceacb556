"""The target of passes that draw a block of pixels in each fragment. See lib/packed.glsl."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.size import Size
from flyby.render.gl.context import library
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.squares import Squares
from flyby.render.gl.uniforms import Textures

BLOCK = 4  # pixels along its side
SQUARE = 16  # blocks
_PACK_ROW_LENGTH = 0x0D02


class PackedCanvas(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._rows = self.add(Canvas(ctx, 4, "i4", outputs=BLOCK))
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
        read_rgba(self._rows, self._bytes)  # a buffer stays on the GPU
        if whole_blocks(canvas.size):
            canvas.texture.write(self._bytes)
        else:
            padded = self._padded.sized((BLOCK * across, BLOCK * down))
            self._padded.texture.write(self._bytes)
            self._ctx.copy_framebuffer(canvas.framebuffer, padded)


def pixels_in(canvas: Canvas) -> Size:
    """Of an ordinary canvas, or of a packed one."""
    return canvas.outputs * canvas.size[0], canvas.outputs * canvas.size[1]


def read_rgba(canvas: Canvas, pixels: moderngl.Buffer | NDArray[np.uint8]) -> None:
    """Reads an ordinary canvas, or each output of a packed one into every fourth row."""
    width, store = pixels_in(canvas)[0], library().glPixelStorei
    store(_PACK_ROW_LENGTH, width)
    try:
        for row, texture in enumerate(canvas.textures):
            texture.read_into(pixels, write_offset=4 * width * row)
    finally:
        store(_PACK_ROW_LENGTH, 0)


def whole_blocks(size: Size) -> bool:
    return size[0] % BLOCK == size[1] % BLOCK == 0
