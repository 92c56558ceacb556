"""Brings a picture back from the GPU."""

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit
from flyby.base.size import Size
from flyby.render.gl.context import library
from flyby.render.gl.resources import Canvas

Picture = NDArray[np.uint8]  # (height, width, 3), top row first


@jit
def drop_alpha(rgba: NDArray[np.uint32], rgb: NDArray[np.uint32]) -> None:
    """From (outputs, rows, pixels) to (rows, outputs, words): four pixels make three words."""
    for row in range(len(rgb)):
        for output in range(len(rgba)):
            pixels, words = rgba[output, row], rgb[row, output]
            for group in range(len(pixels) // 4):
                a, b = pixels[4 * group] & 0xFFFFFF, pixels[4 * group + 1] & 0xFFFFFF
                c, d = pixels[4 * group + 2] & 0xFFFFFF, pixels[4 * group + 3]
                words[3 * group] = a | b << 24
                words[3 * group + 1] = b >> 8 | c << 16
                words[3 * group + 2] = c >> 16 | d << 8


class Reader:
    """Reads RGBA, which drivers hand over ten times faster than RGB, and drops the alpha."""

    def __init__(self) -> None:
        self._rgba = np.empty(0, np.uint32)

    def read(self, canvas: Canvas, size: Size) -> Picture:
        """A canvas with several outputs is a PackedCanvas's, of `whole_blocks`."""
        width, height = size
        groups, outputs = -(-width * height // 4), canvas.outputs
        if len(self._rgba) != 4 * groups:
            self._rgba = np.empty(4 * groups, np.uint32)
        rgba = self._rgba.reshape(outputs, 1 if outputs == 1 else height // outputs, -1)
        library().glFinish()  # moderngl would wait with the interpreter locked, and no ground grow
        for texture, rows in zip(canvas.textures, rgba, strict=True):
            texture.read_into(rows)
        rgb = np.empty(3 * groups, np.uint32)
        drop_alpha(rgba, rgb.reshape(rgba.shape[1], outputs, -1))
        return rgb.view(np.uint8)[: 3 * width * height].reshape(height, width, 3)
