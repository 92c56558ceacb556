"""Rectangles of ground and of its colours, at any level of detail, for the renderer and exports."""

from flyby.terrain.grid import Heights
from flyby.terrain.world import World


def ground_patch(
    world: World, x: int, distance: int, width: int, length: int, step: int
) -> Heights:
    """(length, width): [j, i] is the ground at `x + i * step`, `distance + j * step`.

    At step 1 it is exact. At larger steps, features finer than about two steps are dropped. A value
    depends only on its place and the step.
    """
    return world._land.ground(int(x), int(distance), width, length, int(step), smooth=True)


def paint_patch(
    world: World, heights: Heights, x: int, distance: int, step: int
) -> tuple[Heights, Heights]:
    """Linear RGB and grain; and the shares of rock, soil, woods and snow. Each (length, width, 4).

    `heights` has one more sample on every side than is painted, and `x` and `distance` name the
    first that is painted.
    """
    colours, covers = world._land.paint(heights, int(x), int(distance), int(step))
    return colours, covers
