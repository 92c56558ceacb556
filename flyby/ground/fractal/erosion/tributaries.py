"""Finer valleys, cut into the sides of those that there are.

The nodes of a jittered lattice are laid on the ground that coarser reaches leave. Each drains to a
lower neighbour or to the valley below it, and sinks the further the more drains through it. A node
looks only a few neighbours away, so a square of them comes out the same whoever asks for it.
"""

import math

import numpy as np
from numpy import uint64

from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion import reaches as r
from flyby.ground.fractal.noise import clamp, mix, uniform
from flyby.ground.grid import Floats, Grid, Heights

_GATHERINGS, _CUTS = 3, 2
HALO = 1 + _GATHERINGS + _CUTS  # nodes round a square that bear on it
JITTER = 0.4  # of the spacing, either way
LONGEST = 2.6  # reach, in spacings
_STEEPEST = 1.5

_X, _Z, _BASE, _END_X, _END_Z, _END, _SIDE, _CHANCE, _AREA, _HEIGHT, _NEXT = range(11)
_VALLEY, _NOWHERE = -1, -2  # in place of the node that one drains to


@part
def _spacings(grid: Grid) -> tuple[float, float]:
    along = (grid.distances[-1] - grid.distances[0]) / (len(grid.rows) - 1)
    return float(grid.xs[1] - grid.xs[0]), along


@jit
def scatter(sheet: Heights, grid: Grid, key: int) -> Floats:
    """Moves a sheet's places off the lattice, and returns them as nodes."""
    length, (across, along) = len(grid.rows), _spacings(grid)
    nodes = np.zeros((11, len(grid.xs) * length))
    for i in range(len(grid.xs)):
        for j in range(length):
            own, node = mix(mix(key, grid.xs[i]), int(grid.rows[j])), i * length + j
            dx = across * JITTER * (2.0 * uniform(own, 0) - 1.0)
            dz = clamp(along, 0.0, across) * JITTER * (2.0 * uniform(own, 1) - 1.0)
            sheet[i, r.SHIFT_X + uint64(j)], sheet[i, r.SHIFT_Z + uint64(j)] = dx, dz
            nodes[_X, node] = grid.xs[i] - grid.xs[0] + dx
            nodes[_Z, node] = grid.distances[j] - grid.distances[0] + dz
            nodes[_CHANCE, node] = uniform(own, 2)
    return nodes


@jit
def branch(sheet: Heights, grid: Grid, nodes: Floats, coarser: Floats, cut: float) -> Heights:
    """The reaches of the nodes within the HALO, from the grid's first place.

    The `coarser` reaches have been pressed into the sheet.
    """
    width, length, (across, along) = len(grid.xs), len(grid.rows), _spacings(grid)
    drains = np.zeros(width * length, np.int64)
    for i in range(width):
        for j in range(length):
            nodes[_BASE, i * length + j] = sheet[i, r.HEIGHT + uint64(j)]

    for i in range(width):
        for j in range(length):
            node, n = i * length + j, int(sheet[i, r.NEAREST + uint64(j)])
            x, z, base = nodes[_X, node], nodes[_Z, node], nodes[_BASE, node]
            # The edge of the valley's floor, a little downstream, where a tributary would join.
            dx, dz = x - (coarser[n, r.X] - grid.xs[0]), z - (coarser[n, r.Z] - grid.distances[0])
            run_x, run_z = coarser[n, r.RUN_X], coarser[n, r.RUN_Z]
            run = math.sqrt(run_x * run_x + run_z * run_z + 1e-3)
            abreast = clamp((dx * run_x + dz * run_z) / (run * run), 0.0, 1.0)
            gap = math.sqrt((dx - abreast * run_x) ** 2 + (dz - abreast * run_z) ** 2)
            floor = coarser[n, r.FLOOR] + coarser[n, r.WIDE] + abreast * coarser[n, r.WIDEN]
            t = clamp(abreast - 0.6 * (gap - floor) / run, 0.0, 1.0)
            short = clamp(floor / (gap + 1e-3), 0.0, 1.0)
            nodes[_END_X, node] = (1.0 - short) * (t * run_x - dx)
            nodes[_END_Z, node] = (1.0 - short) * (t * run_z - dz)
            end = coarser[n, r.LOW] + (t + short * (abreast - t)) * coarser[n, r.RISE]
            nodes[_END, node] = end + 1.5 * r.TILT * coarser[n, r.SIDE] * coarser[n, r.FLOOR]
            nodes[_SIDE, node] = coarser[n, r.SIDE]
            nodes[_AREA, node], nodes[_HEIGHT, node] = 1.0, base
            way = math.sqrt(nodes[_END_X, node] ** 2 + nodes[_END_Z, node] ** 2)
            drains[node] = _VALLEY if way < LONGEST * across else _NOWHERE
            if gap - floor < 0.3 * across or nodes[_END, node] >= base:
                drains[node], nodes[_SIDE, node] = _NOWHERE, 0.0  # the valley's own ground
            elif 0 < i < width - 1 and 0 < j < length - 1:
                steepest = best = 0.0
                for n in range(9):
                    other = node + (n // 3 - 1) * length + n % 3 - 1
                    dx, dz = nodes[_X, other] - x, nodes[_Z, other] - z
                    fall = (base - nodes[_BASE, other]) / math.sqrt(dx * dx + dz * dz + 1.0)
                    steepest = fall if fall > steepest else steepest
                    fall *= 0.5 + nodes[_CHANCE, other]  # so that streams gather
                    if fall > best and way > 1.15 * across:
                        best, drains[node] = fall, other
                # A scarp, where one valley has cut into a higher, keeps its place and its slope.
                nodes[_SIDE, node] = clamp(0.85 * steepest, nodes[_SIDE, node], _STEEPEST)

    for turn in range(_GATHERINGS + _CUTS):
        layer = _AREA if turn < _GATHERINGS else _HEIGHT
        for node in range(len(drains)):
            nodes[_NEXT, node] = 1.0 if layer == _AREA else nodes[_BASE, node]
        for node in range(len(drains)):
            drain = drains[node]
            if layer == _AREA and drain >= 0:
                nodes[_NEXT, drain] += nodes[_AREA, node]
            elif layer == _HEIGHT and drain != _NOWHERE:
                below = nodes[_HEIGHT, drain] if drain >= 0 else nodes[_END, node]
                power = math.sqrt(nodes[_AREA, node]) - 1.15 + 0.45 * nodes[_CHANCE, node]
                left = 1.0 / (1.0 + cut * r.ruggedness(nodes[_SIDE, node]) * power)
                nodes[_NEXT, node] = below + clamp(left, 0.0, 1.0) * (nodes[_BASE, node] - below)
        for node in range(len(drains)):
            nodes[layer, node] = nodes[_NEXT, node]

    reaches, laid = np.zeros(((width - 2 * HALO) * (length - 2 * HALO), r.COLUMNS), np.float32), 0
    for i in range(HALO, width - HALO):
        for j in range(HALO, length - HALO):
            node = i * length + j
            drain, x, z = drains[node], nodes[_X, node], nodes[_Z, node]
            if not nodes[_SIDE, node]:
                continue
            end_x, end_z, end = x, z, nodes[_HEIGHT, node]
            if drain >= 0:
                end_x, end_z, end = nodes[_X, drain], nodes[_Z, drain], nodes[_HEIGHT, drain]
            elif drain == _VALLEY:
                end_x, end_z, end = (
                    x + nodes[_END_X, node],
                    z + nodes[_END_Z, node],
                    nodes[_END, node],
                )
            reaches[laid, r.X], reaches[laid, r.Z], reaches[laid, r.LOW] = end_x, end_z, end
            reaches[laid, r.RUN_X], reaches[laid, r.RUN_Z] = x - end_x, z - end_z
            reaches[laid, r.RISE] = nodes[_HEIGHT, node] - end
            reaches[laid, r.SIDE] = nodes[_SIDE, node]
            reaches[laid, r.AREA] = nodes[_AREA, node] * across * along
            laid += 1
    return reaches[:laid]
