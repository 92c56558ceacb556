"""Reaches, the straight pieces that every valley is made of.

Each reach is a trough: a floor, and two sides that rise from it. The ground is the lowest of all
the troughs, so from any place a way leads down a side to a reach, and from there down the valley.
"""

import numpy as np
from numpy import float32, uint64

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import clamp, ramp
from flyby.ground.grid import Floats, Grid, Heights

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
MOST_ROWS = 136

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

    `reaches` has a column for each, with places from `x` and `z`. The box is west, east, near
    and far.
    """
    touch = np.empty(reaches.shape[1], np.bool_)
    for n in range(len(touch)):
        run_x, run_z = 0.5 * reaches[RUN_X, n], 0.5 * reaches[RUN_Z, n]
        middle_x, middle_z = x + reaches[X, n] + run_x, z + reaches[Z, n] + run_z
        wide = reaches[FLOOR, n] + reaches[WIDE, n] + clamp(float(reaches[WIDEN, n]), 0.0, 1e9)
        wide_x, wide_z = wide + abs(run_x), wide + abs(run_z)
        across = (box[0] - wide_x <= middle_x) & (middle_x <= box[1] + wide_x)
        touch[n] = across & (box[2] - wide_z <= middle_z) & (middle_z <= box[3] + wide_z)
    for n in range(len(touch)):
        if touch[n]:
            for column in range(COLUMNS):
                into[count, column] = reaches[column, n]
            into[count, X] += x
            into[count, Z] += z
            count += 1
    return count


@part
def ruggedness(side: float) -> float:
    """How deeply small valleys cut a slope. Soil creeps on a gentle one; a sheer one slides."""
    return 0.25 + 0.7 * ramp(0.15, 0.75, side) - 0.45 * ramp(0.6, 1.15, side)


def new_sheet(grid: Grid) -> Heights:
    return np.empty((len(grid.xs), LAYERS * MOST_ROWS), float32)
