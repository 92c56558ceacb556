"""Kernels that light a tile: how much sky each sample sees, and what stands between it and the sun.

They take the tile's heights with an apron of APRON samples all round. Each inner loop runs along
a row with the same offsets for every sample, which the compiler turns into vector code.
"""

import math

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit

Singles = NDArray[np.float32]
Bytes = NDArray[np.uint8]

TILE = 64  # samples along a side
TAPS = 16  # steps that a ray takes on one level; the next level takes over from there
APRON = TAPS + 2
# The ranges of the maps' 8 bits. See shaders/lib/maps.glsl.
SUN_RANGE, SKY_RANGE, SHORE_RANGE = 3.0, 1.35, 3.0

_f = np.float32
_SKY_RUNS = (2, 5, 12)  # samples off at which ground may hide the sky
_PENUMBRA = 0.05  # radians


@jit
def shape_tile(ground: Singles, colours: Singles, step: float, shape: Bytes, paint: Bytes) -> None:
    """Fills `shape`, and `paint` with the root of each colour and the share of sky in view."""
    top = np.maximum(ground, _f(0.0))
    steepest, sky = np.empty(TILE, _f), np.empty(TILE, _f)
    for j in range(TILE):
        own = top[APRON + j, APRON:]
        sky[:] = 0.0
        for turn in range(9):
            dx, dz = turn % 3 - 1, turn // 3 - 1
            if turn == 4:
                continue
            steepest[:] = 0.0
            for run in _SKY_RUNS:
                other = top[APRON + j + dz * run, APRON + dx * run :]
                near = _f(1.0 / (step * run * math.sqrt(dx * dx + dz * dz)))
                for i in range(TILE):
                    steepest[i] = max(steepest[i], (other[i] - own[i]) * near)
            for i in range(TILE):
                sky[i] += _f(1.0) - steepest[i] / np.sqrt(_f(1.0) + steepest[i] * steepest[i])

        behind, here, ahead = (
            top[APRON + j - 1, APRON - 1 :],
            top[APRON + j, APRON - 1 :],
            top[APRON + j + 1, APRON - 1 :],
        )
        bed, up = ground[APRON + j, APRON:], _f(12.0 * step)
        for i in range(TILE):
            x = behind[i] - behind[i + 2] + ahead[i] - ahead[i + 2]
            x += _f(4.0) * (here[i] - here[i + 2])
            z = behind[i] - ahead[i] + behind[i + 2] - ahead[i + 2]
            z += _f(4.0) * (behind[i + 1] - ahead[i + 1])
            # Stereographic, which unlike x and z alone keeps steep walls apart in 8 bits.
            flat = _f(127.0) / (np.sqrt(x * x + z * z + up * up) + up)
            shore = min(max(bed[i] / _f(SHORE_RANGE * step), _f(-1.0)), _f(1.0))
            shape[j, i, 0] = np.uint8(_f(128.0) + x * flat)
            shape[j, i, 1] = np.uint8(_f(128.0) + z * flat)
            shape[j, i, 2] = np.uint8(_f(128.0) + _f(127.0) * colours[j, i, 3])
            shape[j, i, 3] = np.uint8(_f(128.0) + _f(127.0) * shore)
            for channel in range(3):
                root = np.sqrt(min(max(colours[j, i, channel], _f(0.0)), _f(1.0)))
                paint[j, i, channel] = np.uint8(_f(255.0) * root + _f(0.5))
            paint[j, i, 3] = np.uint8(_f(85.0) + _f(170.0 / 8.0) * sky[i])


@jit
def trace(
    ground: Singles, step: float, azimuth: float, first: int, beyond: Singles, x: int, z: int
) -> Singles:
    """(2, TILE + 1, TILE + 1): the ground that stands highest towards an azimuth from each sample.

    It is given as height / run and 1 / run, so that a finer level can interpolate both and look
    from its own heights. Rays start `first` steps out. `beyond` is the same for the next level,
    in which this tile starts at sample (x, z).
    """
    side, found = TILE + 1, np.empty((2, TILE + 1, TILE + 1), _f)
    toward_x, toward_z = math.sin(azimuth), math.cos(azimuth)
    longer = max(abs(toward_x), abs(toward_z))
    top, best = np.maximum(ground, _f(0.0)), np.empty(side, _f)
    for j in range(side):
        own, rise, near = top[APRON + j, APRON:], found[0, j], found[1, j]
        for part in range(2):
            row, a, b = found[part, j], beyond[part, z + j // 2], beyond[part, z + (j + 1) // 2]
            for i in range(side):
                left, right = x + (i >> 1), x + ((i + 1) >> 1)
                row[i] = _f(0.25) * (a[left] + a[right] + b[left] + b[right])
        for i in range(side):
            best[i] = rise[i] - own[i] * near[i]
        for tap in range(first, TAPS + 1):
            dx, dz = tap * (toward_x / longer), tap * (toward_z / longer)
            column, line = math.floor(dx), math.floor(dz)
            share = _f(dx - column + dz - line)  # one of the two is whole
            a = top[APRON + j + line, APRON + column :]
            b = top[APRON + j + math.ceil(dz), APRON + math.ceil(dx) :]
            nearness, bias = _f(longer / (tap * step)), _f(0.15 * step)
            for i in range(side):
                height = a[i] + share * (b[i] - a[i]) - bias
                slope = (height - own[i]) * nearness
                higher = slope > best[i]
                best[i] = slope if higher else best[i]
                rise[i] = height * nearness if higher else rise[i]
                near[i] = nearness if higher else near[i]
    return found


@jit
def light_tile(
    ground: Singles,
    step: float,
    shape: Bytes,
    paint: Bytes,
    skyline: Singles,
    azimuth: float,
    elevation: float,
) -> Bytes:
    """The `lit` map. `skyline` is from `trace`."""
    lit = np.empty((TILE, TILE, 4), np.uint8)
    level = math.cos(elevation)
    sun_x, sun_z = _f(level * math.sin(azimuth)), _f(level * math.cos(azimuth))
    sun_y, sun_slope = _f(math.sin(elevation)), _f(math.tan(elevation))
    for j in range(TILE):
        own, rise, near = ground[APRON + j, APRON:], skyline[0, j], skyline[1, j]
        for i in range(TILE):
            x = (_f(shape[j, i, 0]) - _f(127.5)) * _f(1.0 / 127.0)
            z = (_f(shape[j, i, 1]) - _f(127.5)) * _f(1.0 / 127.0)
            scale = _f(2.0) / (_f(1.0) + x * x + z * z)
            up, toward = scale - _f(1.0), scale * (x * sun_x + z * sun_z)
            # How narrowly the ray clears the ground gives the shadow its soft edge.
            clear = sun_slope - rise[i] + max(own[i], _f(0.0)) * near[i]
            t = _f(0.5) + _f(0.5) * clear / (_f(_PENUMBRA) + _f(0.5 * step) * near[i])
            t = min(max(t, _f(0.0)), _f(1.0))
            direct = max(toward + up * sun_y, _f(0.0)) * t * t * (_f(3.0) - _f(2.0) * t)
            # Sunlit ground throws warm light back onto slopes, above all on those that face away.
            bounce = (_f(1.0) - up) * (_f(0.11) - _f(0.05) * toward) * (_f(0.3) + sun_y)
            seen = _f(paint[j, i, 3]) * _f(1.0 / 255.0)
            sky = seen * (_f(0.7) + _f(0.42) * up + _f(0.2) * toward)
            tone = np.sqrt(sky * _f(1.0 / SKY_RANGE))
            for channel in range(3):
                lit[j, i, channel] = np.uint8(_f(paint[j, i, channel]) * tone + _f(0.5))
            sun = (direct + max(bounce, _f(0.0)) * seen) / (sky * _f(SUN_RANGE))
            lit[j, i, 3] = np.uint8(_f(255.0) * np.sqrt(min(sun, _f(1.0))) + _f(0.5))
    return lit
