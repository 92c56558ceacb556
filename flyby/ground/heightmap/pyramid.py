"""Kernels that halve a grid of heights, and that mend a grid from its half."""

from flyby.base.jit import jit, part
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.lakes import WET, Bytes

_SWEEPS = 6  # that settle each level of a void against its edge


@jit
def halve(fine: Heights, fine_marks: Bytes, coarse: Heights, coarse_marks: Bytes) -> int:
    """Each coarse sample is the mean of four, or a lake's level. Returns the fine voids' count."""
    rows, columns = fine.shape
    voids = 0
    for j in range(coarse.shape[0]):
        last = 2 * j + 1 if 2 * j + 1 < rows else 2 * j
        for i in range(coarse.shape[1]):
            right = 2 * i + 1 if 2 * i + 1 < columns else 2 * i
            total, count, wet, level = 0.0, 0, 0, 0.0
            for k in range(4):
                row, column = last if k & 2 else 2 * j, right if k & 1 else 2 * i
                height = fine[row, column]
                if height == height:
                    total, count = total + height, count + 1
                if fine_marks[row, column] == WET:
                    wet, level = wet + 1, height
            voids += 4 - count
            coarse[j, i] = level if wet >= 2 else total / count
            if wet >= 2:
                coarse_marks[j, i] = WET
    return voids


@part
def _doubled(coarse: Heights, row: int, line: Floats, out: Floats) -> None:
    """One row of the grid twice as fine, by Catmull-Rom splines. `line` is room to work in."""
    rows, columns = coarse.shape
    a, b, c, d = -0.0234375, 0.2265625, 0.8671875, -0.0703125
    for i in range(len(line)):
        line[i] = 0.0
    for k in range(4):
        j = (row + 1) // 2 - 2 + k
        j = 0 if j < 0 else j if j < rows else rows - 1
        weight = (a, b, c, d)[3 - k if row & 1 else k]
        for i in range(columns):
            line[i + 2] += weight * coarse[j, i]
    line[0] = line[1] = line[2]
    line[columns + 2] = line[columns + 3] = line[columns + 1]
    for i in range(columns):
        out[2 * i] = a * line[i] + b * line[i + 1] + c * line[i + 2] + d * line[i + 3]
        out[2 * i + 1] = d * line[i + 1] + c * line[i + 2] + b * line[i + 3] + a * line[i + 4]


@jit
def fill_voids(fine: Heights, coarse: Heights, voids: Bytes, work: Floats) -> None:
    """From the half, which has none, and then like a skin from their edges. `voids` is zeros."""
    rows, columns = fine.shape
    for sweep in range(_SWEEPS + 1):
        for j in range(rows):
            line, doubled = fine[j], False
            if sweep and not voids[j, columns]:
                continue
            above, below = fine[j - 1 if j else j], fine[j + 1 if j + 1 < rows else j]
            for i in range(columns):
                if sweep and voids[j, i]:
                    beside = line[i - 1 if i else i] + line[i + 1 if i + 1 < columns else i]
                    line[i] += 1.5 * (0.25 * (beside + above[i] + below[i]) - line[i])
                elif line[i] != line[i]:
                    if not doubled:
                        _doubled(coarse, j, work[0], work[1])
                    line[i], voids[j, i], voids[j, columns], doubled = work[1, i], 1, 1, True


@jit
def unterrace(
    fine: Heights,
    marks: Bytes,
    coarse: Heights,
    moved: Heights,
    step: float,
    noise: float,
    out: Heights,
    work: Floats,
) -> None:
    """Adds to `out` how far each sample should move. `moved` is the same for the coarse grid.

    What a level adds to its half is dropped where it is no more than `noise`, which is all that
    rounding to steps could have made.
    """
    for j in range(fine.shape[0]):
        _doubled(coarse, j, work[0], work[1])
        _doubled(moved, j, work[0], work[2])
        for i in range(fine.shape[1]):
            own = fine[j, i] - work[1, i]
            real = float(abs(own) / noise - 1.0)
            real = 0.0 if real < 0.0 else 1.0 if real > 1.0 else real
            move = work[2, i] - own * (1.0 - real * real * (3.0 - 2.0 * real))
            move = -step if move < -step else step if move > step else move
            out[j, i] += 0.0 if marks[j, i] == WET else move
