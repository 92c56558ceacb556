"""A terrain's endless network of valleys, worked out a part at a time and kept."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.base.constants import SAMPLES
from flyby.base.seeds import Seed, seed_key
from flyby.ground.fractal.erosion import catchment
from flyby.ground.fractal.erosion.blocks import Blocks, blocks_of
from flyby.ground.fractal.erosion.courses import trace_courses
from flyby.ground.fractal.erosion.reaches import COLUMNS, SIDE, gather, new_sheet
from flyby.ground.fractal.erosion.regime import regime_of
from flyby.ground.fractal.erosion.streams import run_streams
from flyby.ground.fractal.erosion.tributaries import HALO, JITTER, LONGEST, branch, scatter
from flyby.ground.fractal.erosion.troughs import press
from flyby.ground.fractal.recipe import recipe_of
from flyby.ground.fractal.vertices import carved_valley
from flyby.ground.grid import Floats, Grid, Heights
from flyby.ground.terrains.kind import Terrain

SPACINGS = (catchment.SPACING, 68, 30)  # of the nodes of each level
_CUTS = (0.0, 0.85, 0.45)  # how deep each level is cut into the one before
_FELT = 1.55  # spacings from its floor that a trough shapes the ground
_OVERHANG = 80.0  # of a floor or a lake, beyond its catchment's outline
_NODES = (catchment.NODES, 36, 36)  # along the side of a cell of each level
# For the whole process, at about 125 and 50 kB each. One view of the tour needs 520 and 300.
_KEPT_CATCHMENTS, _KEPT_SQUARES = 576, 320

_Box = tuple[float, float, float, float]  # west, east, near and far


class _Cell(NamedTuple):
    x: float  # with `z`, the place from which its reaches count
    z: float
    troughs: Heights
    channels: Heights


class _Outline(NamedTuple):
    """A catchment before it is solved: its own rectangle of the lattice, and a node all round."""

    grid: Grid
    line: Floats
    links: NDArray[np.int8]
    end: Floats
    box: _Box

    def touches(self, box: _Box, shift: int) -> bool:
        west, east, near, far = self.box
        return (
            west <= box[1] and box[0] <= east and near + shift <= box[3] and box[2] <= far + shift
        )


class Network:
    """`network_of` gives the one that is shared, with what has been kept of it."""

    def __init__(self, terrain: Terrain, seed: Seed, period: int) -> None:
        self.terrain, self.period = terrain, period
        self.regime, self.recipe = regime_of(terrain), recipe_of(terrain)
        self.key = seed_key(seed, "country")
        valley = partial(carved_valley, terrain, seed_key(seed, "vertices"), period)
        self._line_on = lru_cache(32)(lambda rows: valley(np.frombuffer(rows).copy()))

    def line(self, grid: Grid) -> Floats:
        """The `x` of the home valley on each row, or infinity if that is far from the grid."""
        if grid.xs[0] > 3 * SAMPLES or grid.xs[-1] < -2 * SAMPLES:
            return np.full(len(grid.rows), math.inf)
        return self._line_on(grid.rows.tobytes())

    def pressed(
        self, sheet: Heights, blocks: Blocks, grid: Grid, level: int, stray: float
    ) -> tuple[Floats, float]:
        """Presses the troughs down to a level into a sheet. Returns them, and their `felt`.

        They always come in the same order, on which the last bits of the ground depend.
        """
        felt, steepen = _FELT * SPACINGS[level], 1.0 + self.regime.steepen * sum(_CUTS[: level + 1])
        box = _round(grid, felt + stray)
        cells = (cell for each in range(level + 1) for cell in self._cells(each, box))
        troughs = _gathered([(cell.troughs, cell.x, cell.z + shift) for cell, shift in cells], box)
        press(sheet, blocks, troughs, stray, felt, steepen, self.regime.rounding if level else 0.3)
        return troughs, felt

    def channels(self, grid: Grid, margin: float) -> Floats:
        box = _round(grid, margin)
        cells = self._cells(0, box)
        return _gathered([(cell.channels, cell.x, cell.z + shift) for cell, shift in cells], box)

    def _cells(self, level: int, box: _Box) -> Iterator[tuple[_Cell, int]]:
        """Those of a level whose reaches may touch a box, each with the distance of its lap."""
        wide, (long, laps, rows) = _NODES[level] * SPACINGS[level], self.shapes[level]
        x, z = SAMPLES / 2 - wide / 2, -(rows // 3) * long / rows  # of cell 0, 0
        sprawl, spare = (
            (0.0, (LONGEST + 1.5) * SPACINGS[level]) if level else (catchment.SPRAWL, 450.0)
        )
        for across in _spanned(box[0] - x - spare, box[1] - x + spare, wide, sprawl):
            for along in _spanned(box[2] - z - spare, box[3] - z + spare, long, sprawl):
                lap, own = divmod(along, laps) if laps else (0, along)
                shift = lap * self.period
                if level:
                    yield _square(self, level, across, own), shift
                elif _outline(self, across, own).touches(box, shift):
                    yield _catchment(self, across, own), shift

    @cached_property
    def shapes(self) -> list[tuple[float, int, int]]:
        """For each level: a cell's length, how many make the period, and its rows of nodes."""
        shapes = []
        for nodes, spacing in zip(_NODES, SPACINGS, strict=True):
            laps = (round(self.period / (nodes * spacing)) or 1) if self.period else 0
            long = self.period / laps if laps else nodes * spacing
            shapes.append((long, laps, math.ceil(long / spacing - 0.25) or 1))
        return shapes

    def lattice(self, level: int, across: int, along: int, spare_x: int, spare_z: int) -> Grid:
        """A cell's nodes, and some more all round. A flight starts a third of the way into one."""
        nodes, spacing, (_, laps, rows) = _NODES[level], SPACINGS[level], self.shapes[level]
        columns = across * nodes - nodes // 2 + np.arange(-spare_x, nodes + spare_x)
        length, count = (self.period, laps * rows) if laps else (spacing, 1)
        first, parts = divmod((along * rows - rows // 3 - spare_z) * length, count)
        distances = first + (parts + np.arange(rows + 2 * spare_z) * length) // count
        within = distances % self.period if laps else distances
        xs = (SAMPLES + spacing) // 2 + spacing * columns
        return Grid(xs, distances, within.astype(float), self.period, False, 0.0)


network_of = lru_cache(maxsize=32)(Network)


def _round(grid: Grid, margin: float) -> _Box:
    west, east = grid.xs.item(0) - margin, grid.xs.item(-1) + margin
    return west, east, grid.distances.item(0) - margin, grid.distances.item(-1) + margin


def _spanned(low: float, high: float, size: float, sprawl: float) -> range:
    return range(math.floor(low / size - sprawl), math.floor(high / size + sprawl) + 1)


def _cell(grid: Grid, troughs: Heights, channels: Heights) -> _Cell:
    return _Cell(float(grid.xs[0]), float(grid.distances[0]), troughs.T.copy(), channels.T.copy())


def _gathered(found: list[tuple[Heights, float, float]], box: _Box) -> Floats:
    table, count = np.empty((sum(reaches.shape[1] for reaches, _, _ in found), COLUMNS)), 0
    for reaches, x, z in found:
        count = gather(table, count, reaches, x, z, box)
    return table[:count]


@lru_cache(2 * _KEPT_CATCHMENTS)
def _outline(network: Network, across: int, along: int) -> _Outline:
    _, laps, rows = network.shapes[0]
    spare_x, spare_z = (math.ceil(catchment.SPRAWL * n) + 1 for n in (catchment.NODES, rows))
    grid = network.lattice(0, across, along, spare_x, spare_z)
    line = network.line(grid)
    links, end_i, end_j = catchment.share_out(grid, network.key, (across, along), rows, laps, line)
    i, j = (links[catchment.DRAIN] != catchment.OUTSIDE).nonzero()
    west, east, near, far = i.min() - 1, i.max() + 2, j.min() - 1, j.max() + 2
    grid = grid._replace(xs=grid.xs[west:east]).cut(near, far)
    return _Outline(
        grid,
        line[near:far],
        links[:, west:east, near:far].astype(np.int8).reshape(3, -1),
        np.array([end_i - west, end_j - near, rows]),
        _round(grid, _OVERHANG),
    )


@lru_cache(_KEPT_CATCHMENTS)
def _catchment(network: Network, across: int, along: int) -> _Cell:
    regime, key, (long, _, rows) = network.regime, network.key, network.shapes[0]
    grid, line, marks, end, _ = _outline(network, across, along)
    links, length = marks.astype(np.int64), len(grid.rows)
    own = seed_key(key, f"catchment {across} {along}")
    nodes = catchment.lay_nodes(links, grid, regime, (key, own), line, end)
    order = run_streams(nodes, links, length, regime, own)
    cell = catchment.SPACING * long / rows
    reaches = trace_courses(nodes, links, order, length, regime, own, cell)
    sided = reaches[:, SIDE] > 0.0
    return _cell(grid, reaches[sided], reaches[~sided])


@lru_cache(_KEPT_SQUARES)
def _square(network: Network, level: int, across: int, along: int) -> _Cell:
    grid = network.lattice(level, across, along, HALO, HALO)
    sheet = new_sheet(grid)
    nodes = scatter(sheet, grid, network.key ^ level)
    coarser, _ = network.pressed(
        sheet, blocks_of(sheet, grid), grid, level - 1, JITTER * SPACINGS[level]
    )
    troughs = branch(sheet, grid, nodes, coarser, network.regime.cut * _CUTS[level])
    return _cell(grid, troughs, troughs[:0])
