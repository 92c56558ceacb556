"""Finds which rows of each strip of the picture need which pass. See shaders/lib/strips.vert."""

import numpy as np

from flyby.base.jit import jit
from flyby.render.gl.strips import STRIP
from flyby.render.ground.light import Singles
from flyby.render.visibility.sweep import Hits
from flyby.terrain.noise import Floats

_SHORE, _SHORE_ANGLE = 1.0, 0.002  # ground this low, or within that angle of it, may show water


def no_borders(width: int, height: int) -> Singles:
    """One band that may hold anything, which is all that a graphics card needs."""
    borders = np.zeros((2, -(-width // STRIP), 4), np.float32)
    borders[1] = height
    return borders


@jit
def find_borders(
    hits: Hits, width: int, rays: Floats, altitude: float, close: float, far: float
) -> Singles:
    """(2, strips, 4). `close` is a depth, and `far` a distance from the eye."""
    height, strips = len(hits), -(-width // STRIP)
    borders = np.zeros((2, strips, 4), np.float32)
    starts, ends = borders[0], borders[1]
    starts[:, :] = height
    nearness, lifted = hits.view(np.float32), np.float32(altitude - _SHORE)
    per_x, close_bits = np.float32(rays[0, 1]), np.float32(1.0 / close).view(np.int32)
    for y in range(height):
        for strip in range(strips):
            left = strip * STRIP
            up = np.float32(rays[2, 1] + rays[1, 1] * y + rays[0, 1] * left - _SHORE_ANGLE)
            least, most, wet = np.int32(2**31 - 1), np.int32(0), np.int32(0)
            for x in range(min(STRIP, width - left)):
                at = np.uint32(left + x)
                least, most = min(least, hits[y, at]), max(most, hits[y, at])
                low = lifted * nearness[y, at] + up + per_x * np.float32(np.int32(x)) < 0
                wet = max(wet, hits[y, at] if low else np.int32(0))
            longest = 0.0  # of its rays, squared
            for x in (left, left + STRIP):
                squared = 0.0
                for axis in range(3):
                    squared += (rays[0, axis] * x + rays[1, axis] * y + rays[2, axis]) ** 2
                longest = max(longest, squared)
            for border, found in enumerate((most > 0, wet > 255, most > close_bits)):
                if found:
                    starts[strip, border] = min(starts[strip, border], y)
            if least < 256:
                ends[strip, 0] = y + 1
            if (np.int32(least).view(np.float32) * far) ** 2 < longest:
                ends[strip, 1] = y + 1
    return borders
