"""The kernel that packs what the sun does not change into a tile's maps. See shaders/lib/maps.glsl.

Each inner loop runs along a row with the same offsets for every sample, which the compiler turns
into vector code.
"""

import math

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit, part
from flyby.base.jit_arrays import on_stack
from flyby.ground.cache import TILE

Singles = NDArray[np.float32]
Bytes = NDArray[np.uint8]

TAPS = 16  # steps that a shadow's ray takes on one level; the next level takes over from there
APRON = TAPS + 2  # samples of the neighbours that come with a tile's heights
SHORE_RANGE = 3.0  # samples of height either side of the water line that 8 bits span

_f = np.float32
_SKY_RUNS = (2, 5, 12)  # samples off at which ground may hide the sky
_OPEN_DEPTH = 7.0  # of water that the wind has all to itself
_RAPIDS = 0.16  # the fall of water that is all white
_new_row = on_stack(_f, TILE)


@part
def _texel(a: np.float32, b: np.float32, c: np.float32, d: np.float32) -> np.uint32:
    """Four bytes, the first lowest."""
    return np.uint32(np.int32(a) | np.int32(b) << 8 | np.int32(c) << 16 | np.int32(d) << 24)


@part
def _root(light: np.float32) -> np.float32:
    return _f(255.0) * _f(np.sqrt(min(max(light, _f(0.0)), _f(1.0)))) + _f(0.5)


@jit
def pack_maps(
    top: Singles,
    bed: Singles,
    water: Singles,
    colours: Singles,
    step: float,
    texels: NDArray[np.uint32],
) -> None:
    """Fills `shape` and `paint`. `top` has an apron, and `bed` and `water` one more sample."""
    steepest, sky = _new_row(), _new_row()
    shores, grains = _new_row(), _new_row()
    per_step, up = _f(1.0 / step), _f(12.0 * step)
    for j in range(TILE):
        own = top[APRON + j, APRON:]
        for i in range(TILE):
            sky[i] = 0.0
        for turn in range(9):
            dx, dz = turn % 3 - 1, turn // 3 - 1
            if turn == 4:
                continue
            for i in range(TILE):
                steepest[i] = 0.0
            for run in _SKY_RUNS:
                other = top[APRON + j + dz * run, APRON + dx * run :]
                near = _f(1.0 / (step * run * math.sqrt(dx * dx + dz * dz)))
                for i in range(TILE):
                    steepest[i] = np.fmax(steepest[i], (other[i] - own[i]) * near)
            for i in range(TILE):
                sky[i] += _f(1.0) - steepest[i] / np.sqrt(_f(1.0) + steepest[i] * steepest[i])

        behind, here, ahead = (
            top[APRON + j - 1, APRON - 1 :],
            top[APRON + j, APRON - 1 :],
            top[APRON + j + 1, APRON - 1 :],
        )
        for i in range(TILE):
            level, grain = water[j + 1, i + 1], colours[j, i, 3]
            shore = (bed[j + 1, i + 1] - level) * per_step
            if shore < _f(0.0):
                # Only wet neighbours are sure to have the water's own height.
                fall = _f(0.0)
                for dz, dx in ((0, 1), (2, 1), (1, 0), (1, 2)):
                    if water[j + dz, i + dx] > bed[j + dz, i + dx]:
                        fall = max(fall, abs(water[j + dz, i + dx] - level) * per_step)
                exposed = min(-shore * _f(step / _OPEN_DEPTH), _f(1.0))
                grain = max(_f(0.5) * exposed, min(fall * _f(1.0 / _RAPIDS), _f(1.0)))
                # A bank is cut off at the range, so its foot is scaled to match. All but the sea
                # ramps up to a bank's first sample, so there the shore is kept near the water's.
                bank = max(max(here[i], here[i + 2]), max(behind[i + 1], ahead[i + 1])) - level
                if bank * per_step > _f(0.4):
                    shore = max(shore, _f(-0.4) if level else _f(-SHORE_RANGE))
                    shore *= min(_f(SHORE_RANGE * step) / bank, _f(1.0))
            shores[i], grains[i] = shore, grain
        for i in range(TILE):
            x = behind[i] - behind[i + 2] + ahead[i] - ahead[i + 2]
            x += _f(4.0) * (here[i] - here[i + 2])
            z = behind[i] - ahead[i] + behind[i + 2] - ahead[i + 2]
            z += _f(4.0) * (behind[i + 1] - ahead[i + 1])
            # Stereographic, which unlike x and z alone keeps steep walls apart in 8 bits.
            flat = _f(127.0) / (np.sqrt(x * x + z * z + up * up) + up)
            shore = min(max(shores[i] / _f(SHORE_RANGE), _f(-1.0)), _f(1.0))
            x, z = _f(128.0) + x * flat, _f(128.0) + z * flat
            grain, shore = _f(128.0) + _f(127.0) * grains[i], _f(128.0) + _f(127.0) * shore
            texels[0, j, i] = _texel(x, z, grain, shore)
        for i in range(TILE):
            red, green, blue = (
                _root(colours[j, i, 0]),
                _root(colours[j, i, 1]),
                _root(colours[j, i, 2]),
            )
            texels[1, j, i] = _texel(red, green, blue, _f(85.0) + _f(170.0 / 8.0) * sky[i])
