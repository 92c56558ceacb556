"""Finds water in elevation data. Surveys flatten it, so a lake is a level floor with banks."""

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit
from flyby.ground.grid import Heights, Ints

Bytes = NDArray[np.uint8]

WET = 255
_SEEN = 1
_COAST = 10.0  # metres
_LEAST_AREA = 14  # samples; twice as many where heights come in steps, and so agree by chance


@jit
def mark_lakes(heights: Heights, step: float, runs: NDArray[np.int32], marks: Bytes) -> float:
    """Sets `marks` to WET on lakes and the sea. Returns the lowest one's level, or infinity.

    `step` lies between the heights that the file can hold. `runs` is room to work in.
    """
    rows, columns = heights.shape
    lowest = np.inf
    for seed_row in range(1, rows - 1):
        above, line, below = heights[seed_row - 1], heights[seed_row], heights[seed_row + 1]
        for seed in range(1, columns - 1):
            level = line[seed]
            if (line[seed - 1] != level) | (above[seed] != level) | (above[seed - 1] != level):
                continue
            # Where heights come in steps, four agree by chance, and so nine must.
            broad = line[seed + 1] == level and above[seed + 1] == level and below[seed] == level
            broad = broad and below[seed - 1] == level and below[seed + 1] == level
            if marks[seed_row, seed] or (step and not broad):
                continue
            # A flood by runs along rows. The first is a stand-in, which leads to the seed.
            runs[0, 0], runs[0, 1], runs[0, 2] = seed_row + 1, seed, seed + 1
            done, count, area, higher, lower, edge, rise = 0, 1, 0, 0, 0, 0, 0.0
            while done < count:
                row, start, end = runs[done, 0], runs[done, 1], runs[done, 2]
                for j in range(row - 1, row + 2 if done else row):
                    i, stop = (start - 1, end + 1) if j == row else (start + 0, end + 0)
                    while i < stop:
                        inside = 0 <= j < rows and 0 <= i < columns
                        other = heights[j, i] if inside else np.float32(np.nan)
                        if other > level:
                            higher, rise = higher + 1, rise + other - level
                        elif other < level:
                            lower += 1
                        elif other != level:
                            edge += 1
                        elif not marks[j, i] and count < len(runs):
                            first = i
                            while first and heights[j, first - 1] == level:
                                first -= 1
                            while i + 1 < columns and heights[j, i + 1] == level:
                                i += 1
                            for k in range(first, i + 1):
                                marks[j, k] = _SEEN
                            runs[count, 0], runs[count, 1], runs[count, 2] = j, first, i + 1
                            count, area = count + 1, area + i + 1 - first
                        i = end if j == row and i < start else i + 1
                done += 1
            # A terrace has lower ground on one side, and a plain runs off the map on most.
            banked = higher > (4 if step else 3) * lower
            enlarged = area < 150  # a small rectangle is one sample of coarser data
            for run in range(2, count):
                enlarged &= runs[run, 1] == runs[1, 1] and runs[run, 2] == runs[1, 2]
            lake = rise > 1.7 * step * higher and edge < higher and not enlarged
            sea = level == 0 and 200 * area > rows * columns
            if area >= _LEAST_AREA * (2 if step else 1) and banked and (lake or sea):
                lowest = level if level < lowest else lowest
                for run in range(1, count):
                    for k in range(runs[run, 1], runs[run, 2]):
                        marks[runs[run, 0], k] = WET
    return float(lowest)


@jit
def measure_inward(marks: Bytes) -> None:
    """Turns WET into the distance to the nearest sample that is not, in half samples; else 0."""
    rows, columns = marks.shape
    for way in (1, -1):
        for n in range(rows):
            j = n if way > 0 else rows - 1 - n
            line, before = marks[j], marks[j - way if n else j]
            for m in range(columns):
                i = m if way > 0 else columns - 1 - m
                own = int(line[i])
                if own <= _SEEN:
                    if own:
                        line[i] = 0
                    continue
                for k in range(4):
                    at = i - way if k == 3 else i + k - 1
                    if 0 <= at < columns and (n or k == 3):
                        other = int(line[at] if k == 3 else before[at])
                        other = (0 if other == _SEEN else other) + (2 if k & 1 else 3)
                        own = other if other < own else own
                line[i] = own


def flood_voids(heights: Heights) -> None:
    """Some surveys leave the sea void. If most voids end at a coast, those that do become 0."""

    def runs(line: Heights) -> tuple[Ints, Heights]:
        """The start and end of each run of voids, and the heights beside; NaN at an edge."""
        ends = np.flatnonzero(np.diff(np.isnan(line), prepend=False, append=False)).reshape(-1, 2)
        return ends, np.pad(line, 1, constant_values=np.nan)[ends + np.array([0, 1])]

    some = heights[:: max(len(heights) // 100, 1)]
    if np.isnan(some).mean() < 0.02 or np.isnan(some).all():
        return
    beside = np.concatenate([runs(line)[1] for line in some])
    if (abs(beside) <= _COAST).sum() > 0.5 * np.isfinite(beside).sum() > 0:
        for line in heights:
            ends, beside = runs(line)
            for start, end in ends[~(abs(beside) > 3 * _COAST).any(axis=1)].tolist():
                line[start:end] = 0.0
