"""Terrains simple enough that a test knows what must be seen."""

import numpy as np

import flyby


def shaped(heights, positions=(36, 110, 183, 256, 329, 402, 475), **changes):
    """The same straight lines between the vertices at every distance."""
    plain = flyby.Palette(patches="#808080", low="#808080", high="#808080", wooded=0, clouds=0)
    still = {"roughness": 0, "spread": (0,) * 7, "wander": 0, "meander": 0, "rounding": 0}
    return flyby.Terrain(
        **{"heights": heights, "positions": positions, "colours": plain} | still | changes
    )


LEVEL = shaped((10,) * 7)
# A wall 60 high whose foot is at x = 290 and whose back is at 330.
WALL = shaped((10, 10, 10, 10, 70, 70, 10), (36, 110, 183, 290, 300, 320, 330))


def difference(a, b):
    return np.abs(a.astype(int) - b).mean()
