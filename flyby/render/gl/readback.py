"""Brings a picture back from the GPU."""

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit
from flyby.base.size import Size
from flyby.render.gl.context import library
from flyby.render.gl.packed import read_rgba
from flyby.render.gl.resources import Canvas

Picture = NDArray[np.uint8]  # (height, width, 3), top row first


@jit
def drop_alpha(rgba: NDArray[np.uint32], rgb: NDArray[np.uint32]) -> None:
    """Four pixels make three words."""
    for group in range(len(rgba) // 4):
        a, b = rgba[4 * group] & 0xFFFFFF, rgba[4 * group + 1] & 0xFFFFFF
        c, d = rgba[4 * group + 2] & 0xFFFFFF, rgba[4 * group + 3]
        rgb[3 * group] = a | b << 24
        rgb[3 * group + 1] = b >> 8 | c << 16
        rgb[3 * group + 2] = c >> 16 | d << 8


class Reader:
    """Reads RGBA, which drivers hand over ten times faster than RGB, and drops the alpha."""

    def __init__(self) -> None:
        self._rgba = np.empty(0, np.uint32)

    def read(self, canvas: Canvas, size: Size) -> Picture:
        """A canvas with several outputs is a PackedCanvas's, of `whole_blocks`."""
        width, height = size
        groups = -(-width * height // 4)
        if len(self._rgba) != 4 * groups:
            self._rgba = np.empty(4 * groups, np.uint32)
        library().glFinish()  # moderngl would wait with the interpreter locked, and no ground grow
        read_rgba(canvas, self._rgba.view(np.uint8))
        rgb = np.empty(3 * groups, np.uint32)
        drop_alpha(self._rgba, rgb)
        return rgb.view(np.uint8)[: 3 * width * height].reshape(height, width, 3)
