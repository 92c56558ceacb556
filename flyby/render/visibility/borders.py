"""Finds which rows of each strip of the picture need which pass. See shaders/lib/strips.vert."""

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import Floats
from flyby.render.clipmap.light import Singles
from flyby.render.gl.strips import STRIP
from flyby.render.visibility.sweep import Hits

_SHORE, _SHORE_ANGLE = 1.0, 0.002  # ground this low, or within that angle of it, may show water


def no_borders(width: int, height: int) -> Singles:
    """One band that may hold anything, which is all that a graphics card needs."""
    borders = np.zeros((2, -(-width // STRIP), 4), np.float32)
    borders[1] = height
    return borders


@jit
def find_borders(hits: Hits, rays: Floats, altitude: float, close: float, far: float) -> Singles:
    """(2, strips, 4). `close` is a depth, and `far` a distance from the eye."""
    columns, height = hits.shape[:2]
    strips, lifted = -(-4 * columns // STRIP), np.float32(altitude - _SHORE)
    borders = np.zeros((2, strips, 4), np.float32)
    starts, ends = borders[0], borders[1]
    starts[:, :] = height
    close_bits = np.float32(1.0 / close).view(np.int32)
    # Each of these is laid out like one column of the hits.
    up, over_strip = np.empty(4 * height, np.float32), np.empty((3, 4 * height), np.int32)
    least, most, wet = over_strip[0], over_strip[1], over_strip[2]
    for at in range(4 * height):
        up[at] = rays[2, 1] + rays[1, 1] * (at >> 2) + rays[0, 1] * (at & 3) - _SHORE_ANGLE
    for strip in range(strips):
        left = strip * STRIP
        least[:], most[:], wet[:] = 2**31 - 1, 0, 0
        for column in range(left // 4, min((left + STRIP) // 4, columns)):
            bits, higher = hits[column].reshape(-1), np.float32(rays[0, 1] * 4 * column)
            nearness = bits.view(np.float32)
            for at in range(4 * height):
                least[at], most[at] = min(least[at], bits[at]), max(most[at], bits[at])
                low = lifted * nearness[at] + up[at] + higher < 0
                wet[at] = max(wet[at], bits[at] if low else np.int32(0))
        for y in range(height):
            nearest = max(most[4 * y], most[4 * y + 1], most[4 * y + 2], most[4 * y + 3])
            water = max(wet[4 * y], wet[4 * y + 1], wet[4 * y + 2], wet[4 * y + 3])
            farthest = min(least[4 * y], least[4 * y + 1], least[4 * y + 2], least[4 * y + 3])
            for border, found in enumerate((nearest > 0, water > 255, nearest > close_bits)):
                if found and y < starts[strip, border]:
                    starts[strip, border] = y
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
