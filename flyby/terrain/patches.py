"""Rectangles of ground and of its colours, at any level of detail, for the renderer and exports."""

import numpy as np

from flyby.base.constants import SPACING
from flyby.terrain.paint import linear
from flyby.terrain.route import shares_at
from flyby.terrain.world import Heights, World


def ground_patch(
    world: World, x: int, distance: int, width: int, length: int, step: int
) -> Heights:
    """(length, width): [j, i] is the ground at `x + i * step`, `distance + j * step`."""
    return world._grid(x, distance, width, length, step)


def paint_patch(
    world: World, heights: Heights, x: int, distance: int, step: int
) -> tuple[Heights, Heights]:
    """Linear RGB and grain; and the shares of rock, soil, woods and snow."""
    h = heights[1:-1, 1:-1]
    slope = np.hypot(heights[2:, 1:-1] - heights[:-2, 1:-1], heights[1:-1, 2:] - heights[1:-1, :-2])
    colours, covers = np.zeros((2, *h.shape, 4), np.float32)
    for terrain, share in shares_at(world.route, (distance + step * np.arange(len(h))) / SPACING):
        p = terrain.colours
        snow = np.clip((h - p.snow_from) / 6 + 0.5, 0, 1)
        rock = np.clip(slope / (2 * step * p.cliff_slope) * 4 - 3.5, 0, 1) * (1 - snow)
        cover = np.stack([rock, 1 - rock - snow, 0 * h, snow], axis=2)
        paint = cover @ np.array([linear(c) for c in (p.rock, p.low, p.woods, p.snow)])
        paint[h < 0] = linear(p.deep)
        colours[..., :3] += share[:, None, None] * paint
        covers += share[:, None, None] * cover
    return colours, covers
