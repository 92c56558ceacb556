"""Where the trees of a tile stand."""

import numpy as np

from flyby.base.jit import jit
from flyby.render.ground.light import APRON, TILE, Bytes, Singles
from flyby.terrain.noise import mix

_DENSITY = 0.3  # trees to a square unit, in thick woods
_SHORTEST, _TALLEST = 2.0, 4.0


@jit
def plant(ground: Singles, shape: Bytes, key: int, x: int, z: int, period: int) -> Singles:
    """(trees, 5): x, height and distance from the tile's corner (x, z), stature, and a chance."""
    trees, count = np.empty((TILE * TILE, 5), np.float32), 0
    for j in range(TILE):
        line = mix(key, (z + j) % period if period else z + j)
        for i in range(TILE):
            wooded = (128.0 - shape[j, i, 2]) / 127.0
            # The chances repeat sideways where a wrapping world does.
            bits = mix(line, (x + i) & 511)
            if wooded < 0.3 or (bits & 1023) > 1023 * _DENSITY * wooded * wooded:
                continue
            u, v = (bits >> 10 & 255) / 256.0, (bits >> 18 & 255) / 256.0
            near, far = ground[APRON + j, APRON + i :], ground[APRON + j + 1, APRON + i :]
            foot = (1 - v) * (near[0] + u * (near[1] - near[0]))
            foot += v * (far[0] + u * (far[1] - far[0]))
            if foot > 0.2:
                grown = (bits >> 26 & 255) / 255.0 * (0.4 + 0.6 * wooded)
                trees[count, 0], trees[count, 1], trees[count, 2] = i + u, foot, j + v
                trees[count, 3] = _SHORTEST + (_TALLEST - _SHORTEST) * grown
                trees[count, 4] = (bits >> 34 & 4095) / 4096.0
                count += 1
    return trees[:count].copy()
