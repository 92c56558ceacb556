"""Reaches, the straight pieces that every valley is made of, and the ground that they leave.

Each reach is a trough: a floor, and two sides that rise from it. The ground is the lowest of all
the troughs, so from any place a way leads down a side to a reach, and from there down the valley.
"""

import math

import numpy as np
from numpy import float32, uint64

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import clamp, ramp
from flyby.ground.grid import Floats, Grid, Heights, Ints

# The columns of a table of reaches.
X, Z, LOW = 0, 1, 2  # its lower end
RUN_X, RUN_Z, RISE = 3, 4, 5  # from there to its upper end
WIDE, WIDEN = 6, 7  # half the width of its channel at the lower end, and the change to the upper
FLOOR = 8  # the width of level ground on either side of the channel
SIDE = 9  # the slope of its sides, before finer valleys steepen them; 0 for a channel alone
AREA = 10  # that drains through it
LAKE = 11  # 1 if its water lies still
COLUMNS = 12

TILT = 0.05  # of a floor towards its channel, as a share of the sides' slope
BATCH = 8  # rows that a processor does at once
MOST_ROWS = 136
_SKY = float32(4000.0)  # above any ground

# A sheet has layers of MOST_ROWS values for each column of a grid. Because they lie a fixed way
# apart, the compiler knows that they never overlap, and works on several rows at once.
SHIFT_X, SHIFT_Z = uint64(0), uint64(MOST_ROWS)  # given: how far each place is moved
HEIGHT, NEAREST = uint64(2 * MOST_ROWS), uint64(3 * MOST_ROWS)  # the ground, and whose trough it is
ASIDE, STEEP = uint64(4 * MOST_ROWS), uint64(5 * MOST_ROWS)  # from that floor; its sides' slope
SLOPE_X, SLOPE_Z = uint64(6 * MOST_ROWS), uint64(7 * MOST_ROWS)  # smooth, so 0 on crests
LAYERS = 8


@jit
def gather(
    into: Floats, count: int, reaches: Heights, x: float, z: float, box: tuple[float, ...]
) -> int:
    """Appends the reaches whose floors touch a box, and returns the new count.

    Theirs are places from `x` and `z`. The box is west, east, near and far.
    """
    for n in range(len(reaches)):
        run_x, run_z = 0.5 * reaches[n, RUN_X], 0.5 * reaches[n, RUN_Z]
        middle_x, middle_z = x + reaches[n, X] + run_x, z + reaches[n, Z] + run_z
        wide = reaches[n, FLOOR] + reaches[n, WIDE] + clamp(float(reaches[n, WIDEN]), 0.0, 1e9)
        wide_x, wide_z = wide + abs(run_x), wide + abs(run_z)
        across = box[0] - wide_x <= middle_x <= box[1] + wide_x
        if across and box[2] - wide_z <= middle_z <= box[3] + wide_z:
            for column in range(COLUMNS):
                into[count, column] = reaches[n, column]
            into[count, X] += x
            into[count, Z] += z
            count += 1
    return count


@part
def _first_from(places: Ints, least: float) -> int:
    low, high = 0, len(places)
    while low < high:
        middle = (low + high) >> 1
        if places[middle] < least:
            low = middle + 1
        else:
            high = middle
    return low


@part
def window(places: Ints, start: float, run: float, margin: float) -> tuple[int, int]:
    """The first and the end of the rising `places` that lie within `margin` of a run."""
    middle, half = start + 0.5 * run, 0.5 * abs(run) + margin
    return _first_from(places, middle - half), _first_from(places, middle + half)


@part
def batches(alongs: Heights, grid: Grid, z: float, run: float, margin: float) -> tuple[int, int]:
    """`window` for rows, widened to whole batches. Fills in how far each lies beyond `z`."""
    first, end = window(grid.distances, z, run, margin)
    if first < end:
        first, end = first // BATCH * BATCH, (end + BATCH - 1) // BATCH * BATCH
    for j in range(first, end):
        alongs[j] = grid.distances[j if j < len(grid.distances) else len(grid.distances) - 1] - z
    return first, end


@part
def ruggedness(side: float) -> float:
    """How deeply small valleys cut a slope. Soil creeps on a gentle one; a sheer one slides."""
    return 0.25 + 0.7 * ramp(0.15, 0.75, side) - 0.45 * ramp(0.6, 1.15, side)


def new_sheet(grid: Grid) -> Heights:
    return np.zeros((len(grid.xs), LAYERS * MOST_ROWS), float32)


@jit
def press(
    sheet: Heights,
    grid: Grid,
    reaches: Floats,
    stray: float,
    felt: float,
    steepen: float,
    rounding: float,
) -> None:
    """Fills a sheet with the ground between some reaches. Single precision, for speed.

    No place is moved by more than `stray`, and no side is felt further than `felt` from its floor.
    Where two troughs are nearly as low they are blended, the more widely the further both floors
    are, which rounds crests and leaves valleys alone.
    """
    length, zero, one = len(grid.distances), float32(0.0), float32(1.0)
    alongs = np.zeros(MOST_ROWS, float32)
    for i in range(len(grid.xs)):
        for j in range(uint64(length)):
            sheet[i, HEIGHT + j] = _SKY
    far, wall = float32(1.0 / felt), float32(0.15 * felt)
    for n in range(len(reaches)):
        x, z, low = reaches[n, X], reaches[n, Z], float32(reaches[n, LOW])
        run_x, run_z = float32(reaches[n, RUN_X]), float32(reaches[n, RUN_Z])
        wide, widen = float32(reaches[n, WIDE]), float32(reaches[n, WIDEN])
        floor, rise = float32(reaches[n, FLOOR]), float32(reaches[n, RISE])
        margin = float(felt + stray + floor + wide + clamp(widen, zero, _SKY))
        west, east = window(grid.xs, x, reaches[n, RUN_X], margin)
        first, end = batches(alongs, grid, z, reaches[n, RUN_Z], margin)
        inverse = one / (run_x * run_x + run_z * run_z + float32(1e-3))
        rugged = ruggedness(reaches[n, SIDE])
        side = float32(reaches[n, SIDE] * (1.0 + rugged * (steepen - 1.0)))
        tilt = float32(TILT * reaches[n, SIDE])
        bend = float32(1.3) * floor + float32(
            (0.15 - 0.08 * rugged) * felt
        )  # from the floor into the side
        fall_x, fall_z = rise * inverse * run_x, rise * inverse * run_z
        number, soft, unbend = (
            float32(n),
            float32(rounding * (1.5 - 0.8 * rugged)) * side,
            one / bend,
        )
        for i in range(west, east if first < end else west):
            column = float32(grid.xs[i] - x)
            for j in range(uint64(first), uint64(end)):
                dx, dz = column + sheet[i, SHIFT_X + j], alongs[j] + sheet[i, SHIFT_Z + j]
                t = clamp((dx * run_x + dz * run_z) * inverse, zero, one)
                dx, dz = dx - t * run_x, dz - t * run_z
                gap = math.sqrt(dx * dx + dz * dz + float32(1e-4))
                bank = clamp(gap - wide - t * widen, zero, _SKY)
                up = clamp(bank - floor, zero, _SKY)
                bent = clamp(up * unbend, zero, one)
                out = clamp(up * far * up * far, zero, one)
                cubed = out * out * out
                fence = wall * cubed * cubed / (one - out + float32(1e-7))
                up -= bend * bent * (one - float32(0.5) * bent)
                height = low + t * rise + side * up + tilt * bank + fence
                lowest, aside = sheet[i, HEIGHT + j], sheet[i, ASIDE + j]
                near = soft * clamp(up, zero, aside) + float32(0.03)
                lower = (lowest - height) / near
                share = clamp(float32(0.5) + float32(0.2) * lower, zero, one)
                sheet[i, ASIDE + j] = aside + share * (up - aside)
                sheet[i, STEEP + j] += share * (side - sheet[i, STEEP + j])
                steep = side * bent / gap
                sheet[i, SLOPE_X + j] += share * (steep * dx + fall_x - sheet[i, SLOPE_X + j])
                sheet[i, SLOPE_Z + j] += share * (steep * dz + fall_z - sheet[i, SLOPE_Z + j])
                sheet[i, NEAREST + j] += float32(lower > zero) * (number - sheet[i, NEAREST + j])
                share = clamp(float32(0.5) + float32(0.5) * lower, zero, one)
                sheet[i, HEIGHT + j] = (one - share) * (lowest - share * near) + share * height
