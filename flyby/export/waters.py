"""The surfaces of a tile's sea, lakes and rivers, as one mesh."""

import numpy as np
from numpy.typing import NDArray

from flyby.ground.grid import Heights
from flyby.ground.source import Patch


def water_levels(patch: Patch) -> Heights:
    """For all but the outermost samples. From a wet sample it runs on into the bank.

    So the shore is where it meets the ground, at any step. Below a fall it lies on the ground.
    """
    wet = patch.water > patch.ground
    levels = np.where(wet, patch.water, np.float32(-np.inf))
    across = np.maximum(np.maximum(levels[:, :-2], levels[:, 2:]), levels[:, 1:-1])
    beside = np.maximum(np.maximum(across[:-2], across[2:]), across[1:-1])
    inner = np.s_[1:-1, 1:-1]
    run_on: Heights = np.where(wet[inner], levels[inner], np.minimum(beside, patch.ground[inner]))
    return run_on


def water_mesh(
    levels: Heights, wet: NDArray[np.bool_], step: int
) -> tuple[Heights, NDArray[np.uint32]]:
    """Vertices, Y up, and the corners of triangles, for every square with a wet corner.

    Level squares in a row are joined, so that still water takes few.
    """
    near, far = np.s_[:-1], np.s_[1:]
    held = wet[near, near] | wet[near, far] | wet[far, near] | wet[far, far]
    first = levels[near, near]
    still = (
        held
        & (first == levels[near, far])
        & (first == levels[far, near])
        & (first == levels[far, far])
    )
    joined = np.pad(still[:, :-1] & still[:, 1:], ((0, 0), (1, 1)))
    rows, lefts = (held & ~joined[:, :-1]).nonzero()
    rights = (held & ~joined[:, 1:]).nonzero()[1] + 1
    size = levels.shape[1]
    left, right = rows * size + lefts, rows * size + rights
    corners = np.stack([left, right, right + size, left, right + size, left + size], axis=1)
    used, numbers = np.unique(corners, return_inverse=True)
    j, i = np.divmod(used, size)
    places = np.stack([step * i, levels[j, i], -step * j], axis=1).astype(np.float32)
    return places, numbers.astype(np.uint32)
