"""Rivers and lakes in their channels, and the soil that they leave."""

import math

import numpy as np
from numpy import float32, uint64
from numpy.typing import NDArray

from flyby.base.jit import jit
from flyby.base.jit_arrays import on_stack
from flyby.ground.fractal.erosion import blocks as b
from flyby.ground.fractal.erosion import reaches as r
from flyby.ground.fractal.erosion.regime import DEPOSIT, FLOW, FLOW_STEPS, STREAM, WETNESS, Regime
from flyby.ground.fractal.erosion.rock import weathered
from flyby.ground.fractal.noise import clamp, ramp
from flyby.ground.grid import Floats, Grid, Heights
from flyby.ground.source import SOIL

GROUND, WATER, _NARROW = range(3)  # layers; the last is water that is left to the paint

_BANK = 0.5  # from a floor down to its water
_SHELF = 0.45  # the slope of the ground at the water's edge
_RIVER_DEPTH, _LAKE_DEPTH = 3.0, 11.0
_EDGE, _LEVEL, _CHANNEL = uint64(0), uint64(r.MOST_ROWS), uint64(2 * r.MOST_ROWS)  # of banks
_new_column, _new_rows = on_stack(np.float64, r.MOST_ROWS), on_stack(uint64, r.MOST_ROWS)
_new_block = on_stack(float32, int(b.BLOCK))


@jit
def find_banks(
    blocks: b.Blocks, width: int, channels: Floats, stray: float, berth: float
) -> Heights:
    """How far each place lies from the nearest channel's edge, its level there, and which it is.

    They are laid out as on a sheet. From `berth` on there is no channel: -1.
    """
    places, one, edges, levels = blocks.places, float32(1.0), _new_block(), _new_block()
    found = np.zeros((len(places), 3, int(b.BLOCK)), float32)
    for block in range(len(found)):
        for k in range(b.BLOCK):
            found[block, 0, k], found[block, 2, k] = berth, -1.0
    for n in range(len(channels)):
        wide, widen = float32(channels[n, r.WIDE]), float32(channels[n, r.WIDEN])
        low, rise = float32(channels[n, r.LOW]), float32(channels[n, r.RISE])
        # Flats and spits reach into a lake, and a river has its pools and narrows.
        ragged = float32(
            0.013 if channels[n, r.LAKE] else 0.065 * ramp(1.5, 5.0, channels[n, r.WIDE])
        )
        pools = float32(0.0 if channels[n, r.LAKE] else -0.3)
        margin = float(berth + stray + 1.3 * (wide + abs(widen)) + 1.0)
        west, east, first, end = b.round_reach(blocks, channels, n, margin)
        line = b.line_of(blocks, channels, n)
        for i in range(west, east):
            for block in range(uint64(i * blocks.long + first), uint64(i * blocks.long + end)):
                for k in range(b.BLOCK):
                    dx, dz, t = b.beside(places, block, k, line)
                    flats = ragged * abs(places[block, b.MOVE_X, k] + places[block, b.MOVE_Z, k])
                    flats = clamp(flats + pools * ragged * float32(15.0), -one, float32(0.45))
                    edges[k] = math.sqrt(dx * dx + dz * dz) - (wide + t * widen) * (one - flats)
                    levels[k] = low + t * rise
                own = found[block]
                for k in range(b.BLOCK):
                    # Sums, because a store that hangs on a condition is slow on some processors.
                    nearer = float32(edges[k] < own[0, k])
                    kept = one - nearer
                    own[0, k] = kept * own[0, k] + nearer * edges[k]
                    own[1, k] = kept * own[1, k] + nearer * levels[k]
                    own[2, k] = kept * own[2, k] + nearer * float32(n)
    banks = np.empty((width, 3 * r.MOST_ROWS), float32)
    b.unblock(banks, found, blocks.long)
    return banks


@jit
def fill_channels(
    ground: Floats,
    sheet: Heights,
    banks: Heights,
    grid: Grid,
    regime: Regime,
    channels: Floats,
    wets: Floats,
) -> Heights:
    """(3, row, x): digs beds in the ground, and fills them.

    `wets` is the share of its depth that water above the sea's level keeps, or empty for all.
    """
    width, length, step = len(grid.xs), len(grid.rows), clamp(grid.blur, 1.0, 1e9)
    layers = np.zeros((3, length, width), float32)
    shores = 12.0 + 3.0 * step if regime.rivers else -np.inf
    rows, levels = _new_rows(), _new_column()
    for i in range(width):
        count = uint64(0)
        for j in range(uint64(length)):
            layers[GROUND, j, i], rows[count], levels[count] = ground[i, j], j, banks[i, _LEVEL + j]
            count += uint64((banks[i, _CHANNEL + j] >= 0.0) & (banks[i, _EDGE + j] <= shores))
        for k in range(count):
            levels[k] = weathered(levels[k], regime, grid.blur) - _BANK
        for k in range(count):
            j, level = rows[k], levels[k]
            height, edge = ground[i, j], np.float64(banks[i, _EDGE + j])
            n = uint64(banks[i, _CHANNEL + j])
            lake = channels[n, r.LAKE]
            # Where a deeper valley has cut the ground from under a stream, it runs dry.
            above = np.float64(banks[i, _LEVEL + j]) - sheet[i, r.HEIGHT + j] - 0.5 * grid.blur
            borne = (
                1.0
                if lake
                else ramp(
                    1.5,
                    1.0,
                    above
                    / clamp(0.15 * channels[n, r.FLOOR] + 6.0 * sheet[i, r.STEEP + j], 1.2, 5.0),
                )
            )
            full = borne * (wets[i, j] if len(wets) and level > 0.0 else 1.0)
            # A blurred grid would break a narrow river into dots.
            half = channels[n, r.WIDE] + 0.5 * channels[n, r.WIDEN]
            held = ramp(0.45, 0.9, half / grid.blur) if grid.blur else 1.0
            covered = clamp(0.5 - edge / (1.3 * step), 0.0, clamp(half / (0.65 * step), 0.0, 1.0))
            layers[_NARROW, j, i] = (1.0 - held) * full * covered
            shore = edge + (1.0 - held) * (half + 0.5 * step)
            dried = (1.0 - full) * 0.6 * _BANK
            if shore < 0.0:
                deepest = _LAKE_DEPTH if lake else _RIVER_DEPTH
                bed = level + dried + full * shore / (1.0 / _SHELF - shore / deepest)
                height = bed if level > 0.0 or bed < height else height
            else:  # the bank is cut back, or built up to hold the water in
                out, rim = shore / step, clamp(_SHELF * shore, 0.0, 0.8 * _BANK)
                fan = clamp(shore - 2.0, 0.0, 1e9)
                lowest = level + rim - fan * (0.2 + 0.05 * fan)
                highest = level + dried + shore * (_SHELF + 0.12 * out * out)
                height = clamp(height, lowest if level > 0.0 else -1e9, highest)
                level = clamp(level, -1e9, height - 0.01)
            layers[GROUND, j, i] += borne * (height - layers[GROUND, j, i])
            layers[WATER, j, i] = level if borne == 1.0 and full and level > 0.0 else 0.0
    return layers


@jit
def lay_soil(
    layers: Heights,
    sheet: Heights,
    banks: Heights,
    grid: Grid,
    troughs: Floats,
    channels: Floats,
    felt: float,
    sand: Floats,
) -> NDArray[np.uint8]:
    """(row, x, SOIL). `sand` is the share that dunes cover, or empty."""
    soil = np.zeros((len(grid.rows), len(grid.xs), SOIL), np.uint8)
    length = uint64(len(grid.rows))
    wets, deposits, flows = _new_column(), _new_column(), _new_column()
    for i in range(len(grid.xs)):
        for j in range(length):
            edge, aside = np.float64(banks[i, _EDGE + j]), np.float64(sheet[i, r.ASIDE + j])
            bare = 1.0 - sand[i, j] if len(sand) else 1.0
            slope = abs(sheet[i, r.SLOPE_X + j]) + abs(sheet[i, r.SLOPE_Z + j])
            level = ramp(0.35, 0.0, slope / (sheet[i, r.STEEP + j] + 0.2))
            wetness = 0.6 * ramp(60.0, 0.0, edge) + 0.4 * ramp(0.42 * felt, 0.0, aside)
            wets[j] = 255.0 * wetness * (0.2 + 0.8 * bare)
            deposits[j] = 255.0 * bare * level * ramp(5.0, 0.0, aside) * ramp(60.0, 30.0, edge)
            # A hillside gathers what falls between it and the crest, a gully all that it drains.
            flows[j] = clamp(0.4 * felt - aside, 1.0, felt)
        for j in range(length):
            flow, aside, n = flows[j], sheet[i, r.ASIDE + j], np.uint32(sheet[i, r.NEAREST + j])
            if banks[i, _EDGE + j] < 0.0:
                flow = channels[int(banks[i, _CHANNEL + j]), r.AREA]
            elif aside < 3.0 and not troughs[n, r.WIDE]:
                flow += troughs[n, r.AREA] * ramp(3.0, 1.0, np.float64(aside))
            flows[j] = flow
        for j in range(length):
            flows[j] = math.log2(flows[j])
        for j in range(length):
            soil[j, i, FLOW] = clamp(FLOW_STEPS * flows[j] + 0.5, 0.0, 255.0)
            soil[j, i, WETNESS], soil[j, i, DEPOSIT] = wets[j], deposits[j]
            soil[j, i, STREAM] = 255.0 * layers[_NARROW, j, i]
    return soil
