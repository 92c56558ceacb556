"""Open land's valleys: a branching network, and how far each place lies from it.

Rivers run from node to node of a jittered diamond lattice, away from the home lane. Each node
drains to one of the two beyond it, so rivers rise, join and never part. Side valleys sprout from
them, and smaller ones from those. Every stretch is bent by midpoint displacement.
"""

import math

import numpy as np
from numpy import float32

from flyby.base.constants import SAMPLES
from flyby.base.jit import part
from flyby.ground.fractal.noise import blank, bounded, clamp, lattice, mix, uniform, wrap
from flyby.ground.grid import Floats, Grid, Heights

FARTHEST = 520.0  # no place counts as further from a valley

_ACROSS = 640.0  # from one column of nodes to the next
_ALONG = 1200.0  # from one node of a column to the next
_SPRAWL = 2600.0  # no valley is felt further than this from the node that it belongs to
_NARROWING = 1.0 / 330.0  # with each rank, a valley is felt less far
_BATCH = 8  # rows that a processor does at once
_RIVER_REACHES = 4
_MOST_REACHES = _RIVER_REACHES * 7


@part
def _node(key: int, across: int, along: int, count: int) -> int:
    """A node's key. `along` counts half cells, and is odd where `across` is."""
    return mix(mix(key, across), wrap(along, 2 * count))


@part
def _across(across: int, node: int, size: float) -> float:
    """A node's `x`. The first on either side lie in the home lane, so valleys run up to it."""
    inward = -0.25 if across >= 0 else 0.25
    return SAMPLES / 2 + (across + inward + 0.15 + 0.7 * uniform(node, 1)) * _ACROSS * size


@part
def _drain(key: int, across: int, along: int, count: int) -> int:
    """The `along` of the node that this one drains to."""
    return along + (1 if uniform(_node(key, across, along, count), 0) < 0.5 else -1)


@part
def _head(key: int, across: int, along: int, count: int) -> float:
    """1 at a river's source, and 0 where another has flowed in or it leaves the home lane."""
    if across == 0 or across == -1:
        return 0.0
    upstream = across - 1 if across > 0 else across + 1
    for other in range(along - 1, along + 2, 2):
        if _drain(key, upstream, other, count) == along:
            return 0.0
    return 1.0


@part
def _lay(reaches: Floats, key: int, across: int, along: int, size: float, period: int) -> int:
    """Fills in the valleys that belong to one node, and returns how many reaches they have.

    A reach is straight: x, distance and climb at its lower end, the same at its upper end, and
    last its rank: 0 for a river, 1 for a side valley and 2 for the smallest.
    """
    length, count = lattice(_ALONG * size, period)
    own = _node(key, across, along, count)
    onward, drain = across + (1 if across >= 0 else -1), _drain(key, across, along, count)
    other = _node(key, onward, drain, count)
    x = _across(onward, other, size)
    z = (0.5 * drain + 0.44 * (uniform(other, 2) - 0.5)) * length
    run_x = _across(across, own, size) - x
    run_z = (0.5 * along + 0.44 * (uniform(own, 2) - 0.5)) * length - z
    head = _head(key, across, along, count)
    bow = 0.5 * (uniform(own, 3) - 0.5)
    for n in range(_RIVER_REACHES + 1):
        t = n / _RIVER_REACHES
        aside = bow * 4.0 * t * (1.0 - t) + (0.16 * (uniform(own, 4 + n) - 0.5) if n & 1 else 0.0)
        for end in range(2):
            if 0 <= n - end < _RIVER_REACHES:
                reaches[n - end, 3 * end] = x + t * run_x - aside * run_z
                reaches[n - end, 3 * end + 1] = z + t * run_z + aside * run_x
                reaches[n - end, 3 * end + 2] = 0.45 * head * t * t
    laid, parent = _RIVER_REACHES, 0
    while parent < laid <= _MOST_REACHES - 2:
        twig = mix(own, 10 + parent)
        small = parent >= _RIVER_REACHES
        if parent < 3 * _RIVER_REACHES and uniform(twig, 0) < 0.85:
            t = uniform(twig, 1)
            x, z, climb = reaches[parent, 0], reaches[parent, 1], reaches[parent, 2]
            run_x, run_z = reaches[parent, 3] - x, reaches[parent, 4] - z
            x, z, climb = x + t * run_x, z + t * run_z, climb + t * (reaches[parent, 5] - climb)
            stride = size * (45.0 if small else 120.0) * (1.0 + uniform(twig, 2))
            side = 1.0 if (parent ^ own) & 1 else -1.0
            turn = side * (1.0 if small else 1.6) * (1.0 + uniform(twig, 3))
            for n in range(2):
                run_x, run_z = run_x - turn * run_z, run_z + turn * run_x
                scale = stride / math.sqrt(run_x * run_x + run_z * run_z + 1.0)
                reaches[laid, 0], reaches[laid, 1], reaches[laid, 2] = x, z, climb
                reaches[laid, 6] = 2.0 if small else 1.0
                x, z = x + scale * run_x, z + scale * run_z
                climb += (0.4 if n else 0.25) * (0.8 if small else 1.0)
                reaches[laid, 3], reaches[laid, 4], reaches[laid, 5] = x, z, climb
                turn = 1.4 * (uniform(twig, 4) - 0.5)
                laid += 1
        parent += 1
    return laid


@part
def _feel(
    sums: Heights,
    grid: Grid,
    reach: Floats,
    climb: float,
    size: float,
    stray: float,
    offsets: Heights,
) -> None:
    """Lets one reach draw the places near it closer, and tilt them. Single precision, for speed."""
    x, z, low = reach[0], reach[1], climb * reach[2]
    run_x, run_z, rise = reach[3] - x, reach[4] - z, climb * reach[5] - low
    farthest = FARTHEST * size
    narrowing, left = _NARROWING / size * reach[6], farthest - low
    felt = 2.0 * left / (1.0 + math.sqrt(1.0 + 4.0 * narrowing * abs(left))) + stray + 1.0
    felt_x, felt_z = felt + 0.5 * abs(run_x), felt + 0.5 * abs(run_z)
    middle_x, middle_z = x + 0.5 * run_x, z + 0.5 * run_z
    if not grid.xs[0] - felt_x < middle_x < grid.xs[-1] + felt_x:
        return
    first, end = 0, len(grid.distances)
    while first < end and grid.distances[end - 1] > middle_z + felt_z:
        end -= 1
    while first < end and grid.distances[first] < middle_z - felt_z:
        first += 1
    if first == end:
        return
    first, end = first // _BATCH * _BATCH, (end + _BATCH - 1) // _BATCH * _BATCH
    alongs = offsets[2, 0]
    for j in range(first, end):
        alongs[j] = grid.distances[j if j < len(grid.distances) else -1] - z
    along_x, along_z, zero, one = float32(run_x), float32(run_z), float32(0.0), float32(1.0)
    inverse = float32(1.0 / (run_x * run_x + run_z * run_z + 1e-9))
    for i in range(len(grid.xs)):
        if abs(grid.xs[i] - middle_x) > felt_x:
            continue
        column = float32(grid.xs[i] - x)
        for j in range(np.uint64(first), np.uint64(end)):
            dx, dz = column + offsets[0, i, j], alongs[j] + offsets[1, i, j]
            t = clamp((dx * along_x + dz * along_z) * inverse, zero, one)
            dx, dz = dx - t * along_x, dz - t * along_z
            gap = math.sqrt(dx * dx + dz * dz)
            aside = gap * (one + gap * float32(narrowing)) + float32(low) + t * float32(rise)
            room = clamp(float32(farthest) - aside, zero, float32(farthest))
            sums[0, i, j] = room if room > sums[0, i, j] else sums[0, i, j]
            weight = room * room * float32(1.0 / (farthest * farthest))
            weight *= weight * weight
            sums[1, i, j] += weight * dx
            sums[2, i, j] += weight * dz
            sums[3, i, j] += weight * (gap + float32(20.0))


@part
def survey(
    grid: Grid, key: int, size: float, swing: float, bend_x: Floats, bend_z: Floats, climb: float
) -> tuple[Floats, Floats, Floats]:
    """How far each place lies aside from a valley, and the way uphill in x and in distance.

    `size` scales the whole network.
    The valleys wind, because each place is first moved by `swing` times its bends. Towards its head
    a valley counts as up to about `climb` further off, so it narrows and ends. The way uphill is
    smooth: it shrinks to nothing on valley floors and on watersheds.
    """
    width, length = len(grid.xs), len(grid.rows)
    work = np.zeros((7, width, (length + _BATCH - 1) // _BATCH * _BATCH), float32)
    sums, offsets = work[:4], work[4:]
    for i in range(width):
        for j in range(length):
            offsets[0, i, j] = 2.0 * swing * bounded(0.6 * bend_x[i, j])
            offsets[1, i, j] = 2.0 * swing * bounded(0.6 * bend_z[i, j])
    cell, _ = lattice(_ALONG * size, grid.period)
    sprawl = _SPRAWL * size + 2.0 * swing
    west = math.floor((grid.xs[0] - sprawl - SAMPLES / 2) / (_ACROSS * size))
    east = math.floor((grid.xs[-1] + sprawl - SAMPLES / 2) / (_ACROSS * size))
    near = math.floor((grid.distances[0] - sprawl) * 2.0 / cell)
    far = math.ceil((grid.distances[-1] + sprawl) * 2.0 / cell)
    reaches = np.zeros((_MOST_REACHES, 7))
    for across in range(west, east + 1):
        for along in range(near + ((near ^ across) & 1), far + 1, 2):
            for n in range(_lay(reaches, key, across, along, size, grid.period)):
                _feel(sums, grid, reaches[n], climb, size, 2.0 * swing, offsets)
    aside, up_x, up_z = blank(grid), blank(grid), blank(grid)
    for i in range(width):
        for j in range(length):
            scale = 1.0 / (sums[3, i, j] + 1e-3)
            aside[i, j] = FARTHEST * size - sums[0, i, j]
            up_x[i, j], up_z[i, j] = scale * sums[1, i, j], scale * sums[2, i, j]
    return aside, up_x, up_z
