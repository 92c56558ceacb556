"""A sheet's places in small squares, so that a reach need only visit those that lie near it."""

from typing import NamedTuple

import numpy as np
from numpy import float32, int32, uint64

from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion.reaches import MOST_ROWS, RUN_X, RUN_Z, SHIFT_X, SHIFT_Z, X, Z
from flyby.ground.fractal.noise import clamp
from flyby.ground.grid import Floats, Grid, Heights

SIDE = 4
BLOCK = uint64(SIDE * SIDE)
MOST_BLOCKS = 40  # along a side

_X, _Z, MOVE_X, MOVE_Z = range(4)
_NO_ENDS = np.full((4, MOST_BLOCKS), np.inf, float32)


class Blocks(NamedTuple):
    """Block `i * long + j` is the i-th across and the j-th along. Those at the rim are padded."""

    places: Heights  # (block, 4, BLOCK): each whole place from `x` and `z`, and how far it is moved
    ends: Heights  # (4, MOST_BLOCKS): the last and first x of each column, and the same for rows
    x: float
    z: float
    long: int


@jit
def fill_blocks(blocks: Blocks, sheet: Heights, grid: Grid) -> None:
    places, ends, width, length = blocks.places, blocks.ends, len(grid.xs), len(grid.rows)
    for block in range(len(places)):
        across, along = divmod(block, blocks.long)
        for k in range(SIDE * SIDE):
            i = uint64(min(across * SIDE + k // SIDE, width - 1))
            j = uint64(min(along * SIDE + k % SIDE, length - 1))
            places[block, _X, k] = grid.xs[i] - grid.xs[0]
            places[block, _Z, k] = grid.distances[j] - grid.distances[0]
            places[block, MOVE_X, k] = sheet[i, SHIFT_X + j]
            places[block, MOVE_Z, k] = sheet[i, SHIFT_Z + j]
        ends[0, across], ends[1, across] = places[block, _X, -1], places[block, _X, 0]
        ends[2, along], ends[3, along] = places[block, _Z, -1], places[block, _Z, 0]


def blocks_of(sheet: Heights, grid: Grid) -> Blocks:
    wide, long = -(-len(grid.xs) // SIDE), -(-len(grid.rows) // SIDE)
    places, ends = np.empty((wide * long, 4, BLOCK), float32), _NO_ENDS.copy()
    blocks = Blocks(places, ends, float(grid.xs[0]), float(grid.distances[0]), long)
    fill_blocks(blocks, sheet, grid)
    return blocks


@part
def round_reach(blocks: Blocks, reaches: Floats, n: int, margin: float) -> tuple[int, ...]:
    """The first and the end column of blocks within `margin` of a reach, and the same for rows."""
    run_x, run_z = 0.5 * reaches[n, RUN_X], 0.5 * reaches[n, RUN_Z]
    x, z = reaches[n, X] - blocks.x + run_x, reaches[n, Z] - blocks.z + run_z
    wide, long = abs(run_x) + margin + 0.01, abs(run_z) + margin + 0.01
    left, right = float32(x - wide), float32(x + wide)
    near, far, ends = float32(z - long), float32(z + long), blocks.ends
    west = east = first = end = int32(0)
    for k in range(MOST_BLOCKS):  # counting is quicker than searching
        west, east = int32(west + (ends[0, k] < left)), int32(east + (ends[1, k] < right))
        first, end = int32(first + (ends[2, k] < near)), int32(end + (ends[3, k] < far))
    return int(west), int(east), int(first), int(end)


@part
def line_of(blocks: Blocks, reaches: Floats, n: int) -> tuple[float32, ...]:
    """A reach as `beside` takes it. Its start is split, so that single precision loses nothing."""
    x, z = np.rint(reaches[n, X]), np.rint(reaches[n, Z])
    run_x, run_z = float32(reaches[n, RUN_X]), float32(reaches[n, RUN_Z])
    return (
        float32(x - blocks.x), float32(reaches[n, X] - x),
        float32(z - blocks.z), float32(reaches[n, Z] - z),
        run_x, run_z, float32(1.0) / (run_x * run_x + run_z * run_z + float32(1e-3)),
    )  # fmt: skip


@part
def beside(places: Heights, block: int, k: int, line: tuple[float32, ...]) -> tuple[float32, ...]:
    """The way to a place from the nearest point of a reach, and how far up the reach that lies."""
    whole_x, x, whole_z, z, run_x, run_z, inverse = line
    dx = places[block, _X, k] - whole_x - x + places[block, MOVE_X, k]
    dz = places[block, _Z, k] - whole_z - z + places[block, MOVE_Z, k]
    t = clamp((dx * run_x + dz * run_z) * inverse, float32(0.0), float32(1.0))
    return dx - t * run_x, dz - t * run_z, t


@part
def unblock(sheet: Heights, layers: Heights, long: int) -> None:
    """Copies (block, layer, BLOCK) values into the last layers of a sheet."""
    count = layers.shape[1]
    for i in range(len(sheet)):
        for layer in range(count):
            to = uint64(sheet.shape[1] - (count - layer) * MOST_ROWS)
            for j in range(long):
                block, at = uint64(i // SIDE * long + j), uint64(i % SIDE * SIDE)
                for k in range(uint64(SIDE)):
                    sheet[i, to + uint64(j * SIDE) + k] = layers[block, layer, at + k]
