"""The heights round the camera, as one square ring for each level, and kernels that read them.

A sample lies at its own column and row modulo the ring's side, so moving the camera moves no data.
Each comes with the way to its parent level's surface, to which it morphs as it recedes.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit, part
from flyby.ground.cache import TILE
from flyby.render.clipmap.maps import APRON, Singles

BLOCK = 8  # samples along the side of a square whose highest point is known
MORPH_FROM = 0.65  # of a level's reach
_MARGIN = 6.0  # samples round the view that are loaded too: filters and lines read a little beyond


class Rings(NamedTuple):
    heights: Singles  # (level, row, column, 2); rows are padded, or they would share cache sets
    peaks: Singles  # (level, row, column) of blocks
    x: float  # the eye, as in Viewpoint
    altitude: float
    distance: float
    shape_reach: float  # how far off the first level gives the ground its shape
    reach: float
    sea: float  # no surface is lower; the heights have its bed


@jit
def store(
    heights: Singles,
    peaks: Singles,
    ground: Singles,
    coarser: Singles,
    column: int,
    row: int,
    sea: float,
) -> None:
    """Puts a tile into one level's ring. `ground` and its parent's `coarser` have aprons."""
    left, top = column * TILE % len(heights), row * TILE % len(heights)
    x, z = APRON + column % 2 * TILE // 2, APRON + row % 2 * TILE // 2
    higher = np.empty((TILE + 1, TILE + 1), np.float32)
    for j in range(TILE + 1):
        own, a, b = (
            ground[APRON + j, APRON:],
            coarser[z + j // 2, x:],
            coarser[z + (j + 1) // 2, x:],
        )
        for i in range(TILE + 1):
            coarse = 0.25 * (a[i >> 1] + a[(i + 1) >> 1] + b[i >> 1] + b[(i + 1) >> 1])
            higher[j, i] = max(own[i], coarse)
            if i < TILE and j < TILE:
                heights[top + j, left + i, 0] = own[i]
                heights[top + j, left + i, 1] = coarse - own[i]
    for z in range(0, TILE, BLOCK):
        for x in range(0, TILE, BLOCK):
            peak = np.float32(sea)
            for j in range(BLOCK + 1):
                for i in range(BLOCK + 1):
                    peak = max(peak, higher[z + j, x + i])
            peaks[(top + z) // BLOCK, (left + x) // BLOCK] = peak


@jit
def surface_at(rings: Rings, right: float, ahead: float) -> float:
    """The height that is drawn at an offset from the eye."""
    heights, level = rings.heights, 0
    far = math.sqrt(right * right + ahead * ahead) / rings.shape_reach
    while far > 1.0 and level < len(heights) - 1:
        far, level = far / 2, level + 1
    morph = min(max((far - MORPH_FROM) / (1.0 - MORPH_FROM), 0.0), 1.0)
    x, z = (rings.x + right) / (1 << level), (rings.distance + ahead) / (1 << level)
    column, row, last = math.floor(x), math.floor(z), heights.shape[1] - 1
    height = 0.0
    for corner in range(4):
        i, j = column + (corner & 1), row + (corner >> 1)
        weight = (1.0 - abs(x - i)) * (1.0 - abs(z - j))
        own, way = heights[level, j & last, i & last, 0], heights[level, j & last, i & last, 1]
        height += weight * (own + morph * way)
    return max(height, rings.sea)


@part
def sides_of(left: float, right: float) -> tuple[float, float, float, float, float, float]:
    """The x and z of three ways into the sector between two headings; all 0 if it is too wide."""
    narrow, middle = 1.0 if right - left < math.pi else 0.0, (left + right) / 2
    return (
        narrow * math.cos(left),
        narrow * -math.sin(left),
        narrow * -math.cos(right),
        narrow * math.sin(right),
        narrow * math.sin(middle),
        narrow * math.cos(middle),
    )


@part
def in_sector(
    x: float, dz: float, side: float, radius: float, sides: tuple[float, ...]
) -> tuple[int, int]:
    """The range of columns of squares that touch a sector, in a row whose middle lies `dz` off."""
    gap = max(abs(dz) - side / 2, 0.0)
    if gap >= radius:
        return 0, 0
    east = side / 2 + np.sqrt(radius * radius - gap * gap)
    west = -east
    for at in range(0, 6, 2):
        to_x, to_z = sides[at], sides[at + 1]
        room = dz * to_z + (side / 2 + _MARGIN) * (abs(to_x) + abs(to_z))
        if to_x * west + room < 0.0 and to_x * east + room < 0.0:
            return 0, 0
        if to_x * west + room < 0.0:
            west = -room / to_x
        elif to_x * east + room < 0.0:
            east = -room / to_x
    return math.ceil((x + west) / side - 0.5), math.floor((x + east) / side + 0.5)


@jit
def tiles_in_view(
    x: float,
    z: float,
    drawn: int,
    levels: int,
    sharp: float,
    reach: float,
    left: float,
    right: float,
) -> NDArray[np.int64]:
    """(n, 3): the level, column and row of each tile that a sector round (x, z) touches.

    The levels that are `drawn` reach `sharp` samples, but the last goes all the way. The rest only
    cover those.
    """
    across = int(2 * (max(sharp, reach / (1 << drawn - 1)) + 3.0) / TILE) + 2
    found, count = np.empty((levels * across * (across + 1), 3), np.int64), 0
    sides = sides_of(left, right)
    for level in range(levels):
        step = float(1 << level)
        radius = (min(sharp, reach / step) if level < drawn - 1 else reach / step) + 3.0
        near = math.floor((z / step - radius) / TILE)
        for row in range(near, near + across):
            dz = (row + 0.5) * TILE - z / step
            first, end = in_sector(x / step, dz, float(TILE), radius, sides)
            for column in range(first, end):
                found[count, 0], found[count, 1], found[count, 2] = level, column, row
                count += 1
    return found[:count]
