"""A terrain's endless network of valleys, worked out a square at a time and kept."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.ground.fractal.erosion import catchment
from flyby.ground.fractal.erosion.reaches import COLUMNS, SIDE, gather, new_sheet, press
from flyby.ground.fractal.erosion.regime import Regime, regime_of
from flyby.ground.fractal.erosion.tributaries import HALO, JITTER, LONGEST, branch, scatter
from flyby.ground.fractal.vertices import carved_valley
from flyby.ground.grid import Floats, Grid, Heights, Ints
from flyby.ground.terrains.kind import Terrain

SPACINGS = (catchment.SPACING, 68, 30)  # of the nodes of each level
_CUTS = (0.0, 0.85, 0.45)  # how deep each level is cut into the one before
_TROUGHS, _CHANNELS = range(2)
_FELT = 1.55  # spacings from its floor that a reach shapes the ground
_SQUARE = 36  # nodes a side
_KEPT = 1024  # squares and catchments, of about 50 kB each

Box = tuple[float, float, float, float]  # west, east, near and far


class Network(NamedTuple):
    terrain: Terrain
    key: int
    valley_key: int  # that of the home lane's vertices
    period: int

    @property
    def regime(self) -> Regime:
        return regime_of(self.terrain)

    def line(self, grid: Grid) -> Floats:
        """The `x` of the home valley on each row, or infinity if that is far from the grid."""
        if grid.xs[0] > 2 * SAMPLES or grid.xs[-1] < -SAMPLES:
            return np.full(len(grid.rows), math.inf)
        return carved_valley(self.terrain, self.valley_key, self.period, grid.rows)

    def pressing(self, level: int) -> tuple[float, float, float]:
        """`felt`, `steepen` and `rounding` for the reaches down to a level."""
        steepen = 1.0 + 0.36 * self.regime.cut * sum(_CUTS[: level + 1])
        return _FELT * SPACINGS[level], steepen, self.regime.rounding

    def troughs(self, level: int, grid: Grid, margin: float) -> Floats:
        """Those down to a level that come within `margin` of a grid, always in the same order."""
        box = _round(grid, margin)
        found = list(self._catchments(box, _TROUGHS))
        for finer in range(1, level + 1):
            found += self._squares(finer, box)
        return _gathered(found, box)

    def channels(self, grid: Grid, margin: float) -> Floats:
        box = _round(grid, margin)
        return _gathered(list(self._catchments(box, _CHANNELS)), box)

    def _catchments(self, box: Box, kind: int) -> Iterator[tuple[Heights, float, float]]:
        wide = catchment.NODES * catchment.SPACING
        long, laps = _fitted(wide, self.period)
        sprawl, west = catchment.SPRAWL, SAMPLES / 2 - wide / 2
        for across in _cells((box[0] - west) / wide, (box[1] - west) / wide, sprawl):
            for along in _cells(box[2] / long, box[3] / long, sprawl + 200.0 / long):
                lap, own = divmod(along, laps) if laps else (0, along)
                reaches, x, z = _catchment(self, across, own)
                yield reaches[kind], x, z + lap * self.period

    def _squares(self, level: int, box: Box) -> Iterator[tuple[Heights, float, float]]:
        wide = _SQUARE * SPACINGS[level]
        long, laps = _fitted(wide, self.period)
        sprawl = (LONGEST + 1.0) * SPACINGS[level]
        for across in _cells(box[0] / wide, box[1] / wide, sprawl / wide):
            for along in _cells(box[2] / long, box[3] / long, sprawl / long):
                lap, own = divmod(along, laps) if laps else (0, along)
                reaches, x, z = _square(self, level, across, own)
                yield reaches, x, z + lap * self.period

    def _lattice(self, xs: Ints, along: int, size: int, spacing: int, spare: int) -> Grid:
        """The nodes of a cell `size` long, and `spare` more rows at either end."""
        long, laps = _fitted(size, self.period)
        rows = round(long / spacing) or 1
        numbers = np.arange(along * rows - spare, (along + 1) * rows + spare)
        if laps:
            first, parts = divmod(int(numbers[0]) * self.period, laps * rows)
            distances = first + (parts + (numbers - numbers[0]) * self.period) // (laps * rows)
        else:
            distances = numbers * spacing
        within = distances % self.period if laps else distances
        return Grid(xs, distances, within.astype(float), self.period, False, 0.0)


def _round(grid: Grid, margin: float) -> Box:
    west, east = grid.xs.item(0) - margin, grid.xs.item(-1) + margin
    return west, east, grid.distances.item(0) - margin, grid.distances.item(-1) + margin


def _gathered(found: list[tuple[Heights, float, float]], box: Box) -> Floats:
    table, count = np.empty((sum(len(reaches) for reaches, _, _ in found), COLUMNS)), 0
    for reaches, x, z in found:
        count = gather(table, count, reaches, x, z, box)
    return table[:count]


def _fitted(size: int, period: int) -> tuple[float, int]:
    """The length nearest `size` that divides the period, and how many of those make it."""
    laps = (round(period / size) or 1) if period else 0
    return (period / laps if laps else size), laps


def _cells(low: float, high: float, margin: float) -> range:
    return range(math.floor(low - margin), math.floor(high + margin) + 1)


@lru_cache(_KEPT // 4)
def _catchment(
    network: Network, across: int, along: int
) -> tuple[tuple[Heights, Heights], float, float]:
    nodes, spacing = catchment.NODES, catchment.SPACING
    long, laps = _fitted(nodes * spacing, network.period)
    rows, spare = round(long / spacing) or 1, int(catchment.SPRAWL * nodes) - 1
    columns = across * nodes + np.arange(-spare, nodes + spare) - nodes // 2
    xs = SAMPLES // 2 + spacing // 2 + spacing * columns
    grid = network._lattice(xs, along, nodes * spacing, spacing, max(spare * rows // nodes, 1))
    reaches = catchment.solve_catchment(
        grid, network.regime, network.key, (across, along), rows, laps, network.line(grid)
    )
    sided = reaches[:, SIDE] > 0.0
    return (reaches[sided], reaches[~sided]), float(xs[0]), float(grid.distances[0])


@lru_cache(_KEPT // 2)
def _square(network: Network, level: int, across: int, along: int) -> tuple[Heights, float, float]:
    spacing = SPACINGS[level]
    xs = spacing * (across * _SQUARE + np.arange(-HALO, _SQUARE + HALO))
    grid = network._lattice(xs, along, _SQUARE * spacing, spacing, HALO)
    felt, steepen, rounding = network.pressing(level - 1)
    coarser = network.troughs(level - 1, grid, felt + JITTER * spacing)
    sheet = new_sheet(grid)
    nodes = scatter(sheet, grid, network.key ^ level)
    press(sheet, grid, coarser, JITTER * spacing, felt, steepen, rounding)
    reaches = branch(sheet, grid, nodes, coarser, network.regime.cut * _CUTS[level])
    return reaches, float(xs[0]), float(grid.distances[0])
