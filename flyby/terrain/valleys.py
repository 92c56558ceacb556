"""Open land's valleys: a branching network, and how far each place lies from it.

Rivers run from node to node of a jittered diamond lattice, away from the home lane. Each node
drains to one of the two beyond it, so rivers rise, join and never part. Side valleys sprout from
them, and smaller ones from those. Every stretch is bent by midpoint displacement.
"""

import math

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import part
from flyby.terrain.grid import Floats, Grid
from flyby.terrain.noise import clamp, lattice, mix, uniform, wrap

FARTHEST = 400.0  # no place counts as further from a valley

_ACROSS = 640.0  # from one column of nodes to the next
_ALONG = 1200.0  # from one node of a column to the next
_SPRAWL = 2000.0  # no valley is felt further than this from the node that it belongs to
_RIVER_REACHES = 4
_MOST_REACHES = _RIVER_REACHES * 7


@part
def _node(key: int, across: int, along: int, count: int) -> int:
    """A node's key. `along` counts half cells, and is odd where `across` is."""
    return mix(mix(key, across), wrap(along, 2 * count))


@part
def _drain(key: int, across: int, along: int, count: int) -> int:
    """The `along` of the node that this one drains to."""
    return along + (1 if uniform(_node(key, across, along, count), 0) < 0.5 else -1)


@part
def _head(key: int, across: int, along: int, count: int) -> float:
    """1 at a river's source, and 0 where another has flowed in."""
    if across == 0 or across == -1:
        return 1.0
    upstream = across - 1 if across > 0 else across + 1
    for other in range(along - 1, along + 2, 2):
        if _drain(key, upstream, other, count) == along:
            return 0.0
    return 1.0


@part
def _lay(reaches: Floats, key: int, across: int, along: int, length: float, count: int) -> int:
    """Fills in the valleys that belong to one node, and returns how many reaches they have.

    A reach is straight: x, distance and climb at its lower end, then the same at its upper end.
    """
    own = _node(key, across, along, count)
    onward, drain = across + (1 if across >= 0 else -1), _drain(key, across, along, count)
    other = _node(key, onward, drain, count)
    x = SAMPLES / 2 + (onward + 0.15 + 0.7 * uniform(other, 1)) * _ACROSS
    z = (0.5 * drain + 0.44 * (uniform(other, 2) - 0.5)) * length
    run_x = SAMPLES / 2 + (across + 0.15 + 0.7 * uniform(own, 1)) * _ACROSS - x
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
            size = (45.0 if small else 120.0) * (1.0 + uniform(twig, 2))
            side = 1.0 if (parent ^ own) & 1 else -1.0
            turn = side * (1.0 if small else 1.6) * (1.0 + uniform(twig, 3))
            for n in range(2):
                run_x, run_z = run_x - turn * run_z, run_z + turn * run_x
                scale = size / math.sqrt(run_x * run_x + run_z * run_z + 1.0)
                reaches[laid, 0], reaches[laid, 1], reaches[laid, 2] = x, z, climb
                x, z = x + scale * run_x, z + scale * run_z
                climb += (0.4 if n else 0.25) * (0.8 if small else 1.0)
                reaches[laid, 3], reaches[laid, 4], reaches[laid, 5] = x, z, climb
                turn = 1.4 * (uniform(twig, 4) - 0.5)
                laid += 1
        parent += 1
    return laid


@part
def survey(
    grid: Grid, key: int, xs: Floats, zs: Floats, climb: float
) -> tuple[Floats, Floats, Floats]:
    """How far the places `xs`, `zs` lie aside from a valley, and the way uphill in x and distance.

    Towards its head a valley counts as up to about `climb` further off, so it narrows and ends.
    The way uphill is smooth: it shrinks to nothing on valley floors and on watersheds.
    """
    width, length = len(grid.xs), len(grid.rows)
    aside, weights = np.zeros((width, length)), np.zeros((width, length))
    up_x, up_z = np.zeros((width, length)), np.zeros((width, length))
    stray = 0.0  # how far the places lie off the grid
    for i in range(width):
        for j in range(length):
            aside[i, j] = FARTHEST
            stray = clamp(abs(xs[i, j] - grid.xs[i]), stray, math.inf)
            stray = clamp(abs(zs[i, j] - grid.distances[j]), stray, math.inf)
    cell, count = lattice(_ALONG, grid.period)
    sprawl = _SPRAWL + stray
    west = math.floor((grid.xs[0] - sprawl - SAMPLES / 2) / _ACROSS)
    east = math.floor((grid.xs[-1] + sprawl - SAMPLES / 2) / _ACROSS)
    near = math.floor((grid.distances[0] - sprawl) * 2.0 / cell)
    far = math.ceil((grid.distances[-1] + sprawl) * 2.0 / cell)
    reaches = np.zeros((_MOST_REACHES, 6))
    for across in range(west, east + 1):
        for along in range(near + ((near ^ across) & 1), far + 1, 2):
            for n in range(_lay(reaches, key, across, along, cell, count)):
                x, z, low = reaches[n, 0], reaches[n, 1], climb * reaches[n, 2]
                run_x, run_z = reaches[n, 3] - x, reaches[n, 4] - z
                rise = climb * reaches[n, 5] - low
                felt = FARTHEST - low + stray + 1.0
                felt_x, felt_z = felt + 0.5 * abs(run_x), felt + 0.5 * abs(run_z)
                middle_x, middle_z = x + 0.5 * run_x, z + 0.5 * run_z
                if not grid.xs[0] - felt_x < middle_x < grid.xs[-1] + felt_x:
                    continue
                if not grid.distances[0] - felt_z < middle_z < grid.distances[-1] + felt_z:
                    continue
                first, end = 0, length
                while first < end and grid.distances[first] < middle_z - felt_z:
                    first += 1
                while first < end and grid.distances[end - 1] > middle_z + felt_z:
                    end -= 1
                inverse = 1.0 / (run_x * run_x + run_z * run_z + 1e-9)
                for i in range(width):
                    if abs(grid.xs[i] - middle_x) > felt_x:
                        continue
                    for j in range(np.uint64(first), np.uint64(end)):
                        dx, dz = xs[i, j] - x, zs[i, j] - z
                        t = clamp((dx * run_x + dz * run_z) * inverse, 0.0, 1.0)
                        dx, dz = dx - t * run_x, dz - t * run_z
                        gap = math.sqrt(dx * dx + dz * dz)
                        counted = gap + low + t * rise
                        aside[i, j] = counted if counted < aside[i, j] else aside[i, j]
                        weight = clamp(1.0 - counted * (1.0 / FARTHEST), 0.0, 1.0)
                        weight *= weight
                        weight *= weight
                        weight *= weight
                        up_x[i, j] += weight * dx
                        up_z[i, j] += weight * dz
                        weights[i, j] += weight * (gap + 20.0)
    for i in range(width):
        for j in range(length):
            scale = 1.0 / (weights[i, j] + 1e-4)
            up_x[i, j] *= scale
            up_z[i, j] *= scale
    return aside, up_x, up_z
