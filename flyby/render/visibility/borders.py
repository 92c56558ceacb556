"""Finds which rows of each strip of the picture need which pass. See shaders/lib/strips.vert."""

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import Floats
from flyby.render.clipmap.maps import Singles
from flyby.render.gl.strips import STRIP
from flyby.render.visibility.sweep import Hits


def no_borders(width: int, height: int) -> Singles:
    """One band that may hold anything, which is all that a graphics card needs."""
    borders = np.zeros((2, -(-width // STRIP), 4), np.float32)
    borders[1] = height
    return borders


@jit
def find_borders(hits: Hits, rays: Floats, close: float, far: float) -> Singles:
    """(2, strips, 4). `close` is a depth, and `far` a distance from the eye."""
    columns, height = hits.shape[:2]
    strips = -(-4 * columns // STRIP)
    borders = np.zeros((2, strips, 4), np.float32)
    starts, ends = borders[0], borders[1]
    close_bits = np.float32(1.0 / close).view(np.int32)
    # Each of these is laid out like one column of the hits.
    least, most = np.empty(4 * height, np.int32), np.empty(4 * height, np.int32)
    for strip in range(strips):
        left = strip * STRIP
        starts[strip, 0] = starts[strip, 1] = height
        for at in range(4 * height):
            least[at], most[at] = 2**31 - 1, 0
        for column in range(left // 4, min((left + STRIP) // 4, columns)):
            bits = hits[column].reshape(-1)
            for at in range(4 * height):
                least[at], most[at] = min(least[at], bits[at]), max(most[at], bits[at])
        for y in range(height):
            nearest = max(most[4 * y], most[4 * y + 1], most[4 * y + 2], most[4 * y + 3])
            farthest = min(least[4 * y], least[4 * y + 1], least[4 * y + 2], least[4 * y + 3])
            if nearest > 0 and y < starts[strip, 0]:
                starts[strip, 0] = y
            if nearest > close_bits and y < starts[strip, 1]:
                starts[strip, 1] = y
            if farthest < 256:
                ends[strip, 0] = y + 1
            longest = max(_squared(rays, left, y), _squared(rays, left + STRIP, y))
            if (np.int32(farthest).view(np.float32) * far) ** 2 < longest:
                ends[strip, 1] = y + 1
    return borders


@part
def _squared(rays: Floats, x: int, y: int) -> float:
    """The length of a pixel's ray."""
    squared = 0.0
    for axis in range(3):
        squared += (rays[0, axis] * x + rays[1, axis] * y + rays[2, axis]) ** 2
    return squared
