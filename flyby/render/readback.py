"""Brings a picture back from the GPU."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.jit import jit

Picture = NDArray[np.uint8]  # (height, width, 3), top row first


@jit
def _drop_alpha(rgba: NDArray[np.uint8], rgb: NDArray[np.uint8]) -> None:
    for pixel in range(len(rgb) // 3):
        rgb[3 * pixel] = rgba[4 * pixel]
        rgb[3 * pixel + 1] = rgba[4 * pixel + 1]
        rgb[3 * pixel + 2] = rgba[4 * pixel + 2]


def read_picture(framebuffer: moderngl.Framebuffer) -> Picture:
    """Reads RGBA, which drivers hand over ten times faster than RGB, and drops the alpha."""
    width, height = framebuffer.size
    rgba, rgb = np.empty(height * width * 4, np.uint8), np.empty((height, width, 3), np.uint8)
    framebuffer.read_into(rgba, components=4)
    _drop_alpha(rgba, rgb.reshape(-1))
    return rgb
