"""Noise on a lattice of triangles, which favours no direction as squares would.

Each function runs along a line of places with no branch, so that the compiler does several at once.
"""

import math

import numpy as np

from flyby.base.jit import part
from flyby.ground.fractal.noise import sine_of
from flyby.ground.grid import Floats

_SINE = math.sqrt(0.75)
_LAP = 2.0**30  # sides after which it repeats, so that 32 bits can number its points


@part
def _triangle(x: float, z: float) -> tuple[int, int, float, float]:
    """The rhombus of two triangles that holds a place, and how far along each side that lies."""
    v = z * (1.0 / _SINE)
    u = x - 0.5 * v
    i, j = np.floor(u), np.floor(v)
    column, row = i - _LAP * np.rint(i * (1.0 / _LAP)), j - _LAP * np.rint(j * (1.0 / _LAP))
    return np.int32(column), np.int32(row), u - i, v - j  # type: ignore[return-value]


@part
def _corner(k: int, u: float, v: float) -> tuple[int, int, float, float, float]:
    """A corner of the triangle within its rhombus, its barycentric weight, and the way from it."""
    far = u + v > 1.0
    i, j = (far if k == 0 else k == 1), (far if k == 0 else k == 2)
    weight = (1.0 - v if far else u) if k == 1 else (1.0 - u if far else v)
    weight = abs(1.0 - u - v) if k == 0 else weight
    u, v = u - 1.0 if i else u, v - 1.0 if j else v
    return int(i), int(j), weight, u + 0.5 * v, _SINE * v


@part
def _chances(key: int, i: int, j: int) -> tuple[float, float]:
    """Two numbers from -1 to 1 for a point of the lattice."""
    bits = np.uint32(key + i * 0x27D4EB2F + j * 0x165667B1)
    bits = np.uint32(np.uint32(bits ^ (bits >> 15)) * 0x2C1B3C6D)
    bits = np.uint32(np.uint32(bits ^ (bits >> 13)) * 0x297A2D39)
    return float(np.int32(bits)) * 2.0**-31, float(np.int32((bits ^ (bits >> 16)) << 16)) * 2.0**-31


@part
def displace(key: int, xs: Floats, zs: Floats, side: float, sharp: Floats, out: Floats) -> None:
    """One round of midpoint displacement: the points of the round before stay where they are.

    `sharp` leads from arcs to flat facets.
    """
    scale = 1.0 / side
    for n in range(len(xs)):
        i, j, u, v = _triangle(xs[n] * scale, zs[n] * scale)
        total = weights = 0.0
        for k in range(3):
            di, dj, weight, _, _ = _corner(k, u, v)
            weight += (1.0 - sharp[n]) * weight * (weight * (3.0 - 2.0 * weight) - 1.0)
            a, b = _chances(key, i + di, j + dj)
            total += weight * (a + b) if ((i + di) | (j + dj)) & 1 else 0.0
            weights += weight
        out[n] = 2.0 * total / weights


@part
def swell(key: int, xs: Floats, zs: Floats, side: float, out: Floats) -> None:
    """Smooth noise of about unit variance in `out[0]`, and its slopes for each side in the next."""
    scale, shift = 1.0 / side, (key & 255) / 256.0  # or all octaves would be 0 at the same places
    for n in range(len(xs)):
        i, j, u, v = _triangle(xs[n] * scale + shift, zs[n] * scale + 5.3 * shift)
        value = across = along = 0.0
        for k in range(3):
            di, dj, _, dx, dz = _corner(k, u, v)
            near = 0.75 - dx * dx - dz * dz
            near = near if near > 0.0 else 0.0
            a, b = _chances(key, i + di, j + dj)
            tilt, square = a * dx + b * dz, near * near
            value += square * near * tilt
            across += square * (near * a - 6.0 * dx * tilt)
            along += square * (near * b - 6.0 * dz * tilt)
        out[0, n], out[1, n], out[2, n] = 20.0 * value, 20.0 * across, 20.0 * along


@part
def carve(key: int, xs: Floats, zs: Floats, side: float, level: Floats, out: Floats) -> None:
    """Gullies about a side apart, across the contours, whose direction is `level`.

    `out[0]` is a height from -1 to 1, and `out[1]` its slope along the contour, from -1 to 1.
    """
    scale = 1.0 / side
    for n in range(len(xs)):
        i, j, u, v = _triangle(xs[n] * scale, zs[n] * scale)
        sine = cosine = 0.0
        for k in range(3):
            di, dj, weight, dx, dz = _corner(k, u, v)
            weight *= weight * (3.0 - 2.0 * weight)
            a, b = _chances(key, i + di, j + dj)
            turns = (dx * level[0, n] + dz * level[1, n]) * (0.85 + 0.3 * b) + 0.5 * a
            sine += weight * sine_of(turns)
            cosine += weight * sine_of(turns + 0.25)
        # Where the corners' waves cancel, a gully forks. Elsewhere it keeps its depth.
        even = 1.0 / math.sqrt(sine * sine + cosine * cosine + 0.1)
        sine *= even
        # Nearer a triangle than a sine, for crisp crests and beds.
        out[0, n], out[1, n] = sine * (0.62 + 0.38 * sine * sine), cosine * even
