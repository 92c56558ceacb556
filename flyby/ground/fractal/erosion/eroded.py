"""Eroded ground on a grid: for one terrain, and where several meet."""

import numpy as np
from numpy.typing import NDArray

from flyby.ground.fractal.erosion.blocks import blocks_of
from flyby.ground.fractal.erosion.network import SPACINGS, Network
from flyby.ground.fractal.erosion.reaches import new_sheet
from flyby.ground.fractal.erosion.rock import roughen, wind
from flyby.ground.fractal.erosion.water import GROUND, WATER, fill_channels, find_banks, lay_soil
from flyby.ground.fractal.erosion.weathering import add_dune_fields, add_spire_clusters
from flyby.ground.fractal.recipe import carved_share
from flyby.ground.grid import Floats, Grid, Heights
from flyby.ground.source import SOIL

Soil = NDArray[np.uint8]

_ALL = np.zeros((0, 0))
_COARSEST = 2.0  # samples between two nodes of the finest valleys that a grid is given
_OWN = 0.88  # the share from which a terrain has the ground to itself, and its water can rise


def _ramp(low: float, high: float, values: Floats) -> Floats:
    t: Floats = ((values - low) / (high - low)).clip(0.0, 1.0)
    return t * t * (3.0 - 2.0 * t)


def _carved(network: Network, grid: Grid, wets: Floats) -> tuple[Heights, Soil]:
    """`wets` says how much of its depth raised water has at each place. Empty is all of it."""
    back = None
    if network.period:  # every lap is the first, to the last bit
        rows, firsts, back = np.unique(grid.rows, return_index=True, return_inverse=True)
        grid = grid._replace(distances=rows.astype(np.int64), rows=rows)
        wets = wets[:, firsts] if len(wets) else wets
    level = sum(
        spacing >= _COARSEST * grid.blur for spacing in SPACINGS[1 : network.regime.finest + 1]
    )
    regime, recipe, key, line = network.regime, network.recipe, network.key, network.line(grid)
    sheet = new_sheet(grid)
    stray = wind(sheet, grid, key ^ 1, line)
    blocks = blocks_of(sheet, grid)
    troughs, felt = network.pressed(sheet, blocks, grid, level, stray)
    ground = roughen(sheet, grid, recipe, regime, key, felt, line)
    berth = regime.berth + 3.0 * grid.blur
    channels = network.channels(grid, berth + stray + 7.0)
    banks = find_banks(blocks, len(grid.xs), channels, stray, berth)
    edges = banks[:, : len(grid.rows)].astype(float) if recipe.dunes or recipe.spires else _ALL
    sand = add_dune_fields(ground, grid, recipe, key ^ 2, edges, line) if recipe.dunes else _ALL
    if recipe.spires:
        add_spire_clusters(ground, grid, recipe, key ^ 3, edges, line)
    layers = fill_channels(ground, sheet, banks, grid, regime, channels, np.ascontiguousarray(wets))
    soil = lay_soil(layers, sheet, banks, grid, troughs, channels, felt, sand)
    return (layers[:2], soil) if back is None else (layers[:2, back], soil[back])


def blend(
    grid: Grid, parts: list[tuple[Network, int, int, Floats]], uncarved: Heights | None
) -> tuple[Heights, Soil]:
    """The ground and water, and the soil, for terrains with their rows and shares.

    `uncarved` is the rest of the ground, if any. Each terrain drains by itself, so its rivers and
    lakes run dry just before another's ground begins to mix with its own.
    """
    if uncarved is None and len(parts) == 1 and not len(parts[0][3]):
        return _carved(parts[0][0], grid, _ALL)
    shape = len(grid.rows), len(grid.xs)
    mixed, soils = np.zeros((2, *shape)), np.zeros((*shape, SOIL))
    mixed[GROUND] = 0.0 if uncarved is None else uncarved
    owners = []
    for network, first, end, shares in parts:
        shares = carved_share(network.terrain) * (shares if len(shares) else np.ones(shape[::-1]))
        layers, soil = _carved(network, grid.cut(first, end), _ramp(_OWN, 1.0, shares))
        mixed[GROUND, first:end] += shares.T * layers[GROUND]
        soils[first:end] += shares.T[..., None] * soil
        owners.append((mixed[:, first:end], layers, shares.T))
    for rows, layers, shares in owners:
        own = _ramp(0.5, _OWN, shares)
        rows[GROUND] = (1.0 - own) * rows[GROUND] + own * layers[GROUND]
        rows[WATER] += (shares >= _OWN) * layers[WATER]
    return mixed.astype(np.float32), (soils + 0.5).astype(np.uint8)
