"""Where the trees of a tile stand."""

import numpy as np

from flyby.base.jit import jit
from flyby.ground.fractal.noise import Floats, mix
from flyby.render.clipmap.light import APRON, TILE, Bytes, Singles

_DENSITY = 0.33  # trees to a square unit, in thick woods
_SHORTEST, _TALLEST = 1.6, 3.4


@jit
def plant(
    ground: Singles, shape: Bytes, woods: Floats, key: int, x: int, z: int, period: int
) -> Singles:
    """(trees, 8): each one's place from the tile's corner (x, z), height, model and colour.

    A model under 0.5 is a conifer. `woods` holds their colour, and the tree line.
    """
    trees, count = np.empty((TILE * TILE, 8), np.float32), 0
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
                # Conifers take over as the ground rises.
                broadleaved = (bits >> 34 & 255) / 255.0 > 1.8 * foot / (woods[3] + 1.0) - 0.15
                trees[count, 4] = 0.5 * broadleaved + (bits >> 42 & 15) / 32.0
                tone = (1.9 if broadleaved else 1.25) * (0.7 + (bits >> 46 & 255) / 400.0)
                warmth = 0.9 + (0.9 if broadleaved else 0.3) * ((bits >> 54 & 255) / 255.0) ** 2
                trees[count, 5] = woods[0] * tone * warmth
                trees[count, 6], trees[count, 7] = woods[1] * tone, woods[2] * tone * 0.8
                count += 1
    return trees[:count].copy()
