"""Brings a picture back from the GPU."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.jit import jit
from flyby.look import Size

Picture = NDArray[np.uint8]  # (height, width, 3), top row first


@jit
def _drop_alpha(rgba: NDArray[np.uint8], rgb: NDArray[np.uint8]) -> None:
    for pixel in range(len(rgb) // 3):
        rgb[3 * pixel] = rgba[4 * pixel]
        rgb[3 * pixel + 1] = rgba[4 * pixel + 1]
        rgb[3 * pixel + 2] = rgba[4 * pixel + 2]


class Reader:
    """Reads RGBA, which drivers hand over ten times faster than RGB, and drops the alpha."""

    def __init__(self) -> None:
        self._rgba = np.empty(0, np.uint8)

    def read(self, texture: moderngl.Texture, size: Size) -> Picture:
        width, height = size
        if len(self._rgba) != 4 * width * height:
            self._rgba = np.empty(4 * width * height, np.uint8)
        texture.read_into(self._rgba)
        rgb = np.empty((height, width, 3), np.uint8)
        _drop_alpha(self._rgba, rgb.reshape(-1))
        return rgb
