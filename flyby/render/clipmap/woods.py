"""Where the trees, bushes and boulders of a tile stand, and their colours."""

import numpy as np

from flyby.base.jit import jit
from flyby.ground.cache import TILE
from flyby.ground.fractal.noise import mix
from flyby.render.clipmap.maps import APRON, Bytes, Singles

# The first of each kind's two models in the atlas. See shaders/trees/leaf.vert.
CONIFER, BROADLEAF, BUSH, BOULDER, MODELS = range(0, 10, 2)
_DENSITY = 0.33  # trees to a square unit, in thick woods
_SHORTEST, _TALLEST = 1.6, 3.4


@jit
def plant(
    ground: Singles, maps: Bytes, lowest: float, key: int, x: int, z: int, period: int
) -> Singles:
    """(n, 8): each one's place from the tile's corner (x, z), height, model and colour.

    The colour comes from the paint where it stands.
    """
    shape, paint = maps[0], maps[1]
    found, count = np.empty((TILE * TILE, 8), np.float32), 0
    for j in range(TILE):
        at = (z + j) % period if period else z + j
        line, lines = mix(key, at), mix(key + 1, at >> 3)
        for i in range(TILE):
            # The chances repeat sideways where a wrapping world does.
            bits = mix(line, (x + i) & 511)
            chance, grain = (bits & 1023) / 1023.0, (shape[j, i, 2] - 128.0) / 127.0
            if chance > _DENSITY or shape[j, i, 3] < 131:
                continue
            near, far = ground[APRON + j, APRON + i :], ground[APRON + j + 1, APRON + i :]
            slope = max(abs(near[1] - near[0]), abs(far[0] - near[0]))
            red, green = (paint[j, i, 0] / 255.0) ** 2, (paint[j, i, 1] / 255.0) ** 2
            blue = (paint[j, i, 2] / 255.0) ** 2
            u, v = (bits >> 10 & 255) / 256.0, (bits >> 18 & 255) / 256.0
            foot = (1 - v) * (near[0] + u * (near[1] - near[0]))
            foot += v * (far[0] + u * (far[1] - far[0]))
            size, kind = (bits >> 26 & 255) / 255.0, (bits >> 34 & 255) / 255.0
            tone, warmth = 0.7 + (bits >> 46 & 255) / 400.0, ((bits >> 54 & 255) / 255.0) ** 2
            # Bushes and boulders keep company, in squares of 8.
            company = ((mix(lines, (x + i) >> 3 & 63) & 255) / 255.0) ** 3
            # Nothing stands on snow, on rippled sand or on a cliff.
            bare = 0.0 if blue > 0.45 or slope > 1.25 or (grain > 0.5 and slope < 0.8) else 1.0
            verdant = green > red
            bushes = bare * (0.002 + company * (0.02 if verdant else 0.09) - 0.3 * min(grain, 0.0))
            scree = min(max(4.0 * slope - 1.4, 0.0), 1.0) * (0.25 if verdant else 1.0)
            boulders = bare * (0.0015 + (0.25 + company) * (0.012 + 0.2 * scree))

            if grain < -0.3 and chance < _DENSITY * grain * grain:
                stature = _SHORTEST + (_TALLEST - _SHORTEST) * size * (0.4 - 0.6 * grain)
                # Conifers take over on slopes, and as the ground rises.
                broadleaved = kind > 0.9 * slope + (foot - lowest) / 160.0 - 0.05
                model = BROADLEAF if broadleaved else CONIFER
                tone *= (1.9 if broadleaved else 1.25) * (0.35 + 0.65 * grain * grain)
                red *= 0.9 + (0.9 if broadleaved else 0.3) * warmth
                blue *= 0.8
            elif grain > -0.6 and chance < bushes:
                model, stature = BUSH, 0.45 + 0.75 * size * size
                if not verdant and red > blue:  # grey-green scrub, on red or yellow earth
                    red, green, blue = 0.1 + 0.08 * red, 0.12 + 0.1 * green, 0.04 + 0.1 * blue
                red, tone = red * (0.75 + 0.3 * warmth), 0.8 * tone
            elif grain > -0.3 and chance < bushes + boulders:
                model, stature = BOULDER, 0.22 + 0.3 * size + 1.1 * size**8
                if verdant:
                    red, green, blue = 0.25, 0.24, 0.21
                tone = 0.45 + 0.7 * tone
                foot -= stature * (0.16 + 0.15 * slope)
            else:
                continue
            found[count, 0], found[count, 1], found[count, 2] = i + u, foot, j + v
            found[count, 3], found[count, 4] = stature, model + (bits >> 42 & 1)
            found[count, 5], found[count, 6] = red * tone, green * tone
            found[count, 7] = blue * tone
            count += 1
    return found[:count].copy()
