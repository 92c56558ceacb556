"""The ground that reaches leave: the lowest of all their troughs."""

import math

import numpy as np
from numpy import float32, uint64

from flyby.base.jit import jit
from flyby.base.jit_arrays import on_stack
from flyby.ground.fractal.erosion import reaches as r
from flyby.ground.fractal.erosion.blocks import (
    BLOCK,
    MOST_BLOCKS,
    Blocks,
    beside,
    line_of,
    round_reach,
    unblock,
)
from flyby.ground.fractal.noise import clamp
from flyby.ground.grid import Floats, Heights

_SKY = float32(4000.0)  # above any ground
_HEIGHT, _NEAREST, _ASIDE, _STEEP, _SLOPE_X, _SLOPE_Z = range(6)  # as on a sheet
_ZERO, _HALF, _ONE = float32(0.0), float32(0.5), float32(1.0)
_BATCH = 64  # blocks that are pressed together
_new_work = on_stack(float32, 4, (_BATCH + MOST_BLOCKS) * int(BLOCK))
_new_flags = on_stack(np.int32, MOST_BLOCKS**2)
_new_batch = on_stack(uint64, _BATCH + MOST_BLOCKS)


@jit
def press(
    sheet: Heights,
    blocks: Blocks,
    reaches: Floats,
    stray: float,
    felt: float,
    steepen: float,
    rounding: float,
) -> None:
    """Fills a sheet with the ground between some reaches. Single precision, for speed.

    No place is moved by more than `stray`, and no side is felt further than `felt` from its floor.
    Where two troughs are nearly as low they are blended, the more widely the further both floors
    are, which rounds crests and leaves valleys alone.
    """
    places, work, batch, changed = blocks.places, _new_work(), _new_batch(), _new_flags()
    ground = np.zeros((len(places), 6, int(BLOCK)), float32)
    for block in range(len(ground)):
        for k in range(BLOCK):
            ground[block, _HEIGHT, k] = _SKY
    far, wall = float32(1.0 / felt), float32(0.15 * felt)
    for n in range(len(reaches)):
        wide, widen = float32(reaches[n, r.WIDE]), float32(reaches[n, r.WIDEN])
        low, rise = float32(reaches[n, r.LOW]), float32(reaches[n, r.RISE])
        floor, rugged = float32(reaches[n, r.FLOOR]), r.ruggedness(reaches[n, r.SIDE])
        level = floor + wide + clamp(widen, _ZERO, _SKY)
        west, east, first, end = round_reach(blocks, reaches, n, float(felt + stray + level))
        line = line_of(blocks, reaches, n)
        side = float32(reaches[n, r.SIDE] * (1.0 + rugged * (steepen - 1.0)))
        tilt, soft = float32(r.TILT * reaches[n, r.SIDE]), float32(rounding * (1.5 - 0.8 * rugged))
        # The floor bends into the side.
        bend = float32(1.3) * floor + float32((0.15 - 0.08 * rugged) * felt)
        run_x, run_z, inverse = line[4:]
        fall_x, fall_z = rise * inverse * run_x, rise * inverse * run_z
        unbend, unside, soft = _ONE / bend, _ONE / side, soft * side
        foot, rim, count = level + _HALF * bend, level + float32(felt), uint64(0)
        # Ground that lies 2.5 times `near` below the trough keeps every bit. Most blocks do, and
        # this test, which errs on the safe side, leaves them out.
        for i in range(west, east):
            for block in range(uint64(i * blocks.long + first), uint64(i * blocks.long + end)):
                changes = np.int32(0)
                for k in range(BLOCK):
                    dx, dz, t = beside(places, block, k, line)
                    over = float32(2.6) * soft * ground[block, _ASIDE, k] + (float32(0.1) - low)
                    within = (over + ground[block, _HEIGHT, k] - t * rise) * unside + foot
                    within = within if within < rim else rim
                    changes = np.int32(changes | (dx * dx + dz * dz < within * within))
                changed[block] = changes
        for i in range(west, east):
            for block in range(uint64(i * blocks.long + first), uint64(i * blocks.long + end)):
                batch[count] = block
                count += uint64(changed[block])
            if count < _BATCH and i < east - 1:
                continue
            for each in range(count):
                for k in range(BLOCK):
                    at = each * BLOCK + k
                    work[0, at], work[1, at], work[2, at] = beside(places, batch[each], k, line)
            # A processor overlaps the steps of several short loops better than of one long one.
            for k in range(count * BLOCK):
                dx, dz, t = work[0, k], work[1, k], work[2, k]
                gap = math.sqrt(dx * dx + dz * dz + float32(1e-4))
                bank = clamp(gap - wide - t * widen, _ZERO, _SKY)
                steep = side * clamp((bank - floor) * unbend, _ZERO, _ONE) / gap
                work[2, k], work[3, k] = bank, low + t * rise
                work[0, k], work[1, k] = steep * dx + fall_x, steep * dz + fall_z
            for k in range(count * BLOCK):
                bank = work[2, k]
                up = clamp(bank - floor, _ZERO, _SKY)
                bent, out = clamp(up * unbend, _ZERO, _ONE), clamp(up * far * up * far, _ZERO, _ONE)
                cubed = out * out * out
                fence = wall * cubed * cubed / (_ONE - out + float32(1e-7))
                up -= bend * bent * (_ONE - _HALF * bent)
                work[2, k], work[3, k] = up, work[3, k] + side * up + tilt * bank + fence
            for each in range(count):
                own = ground[batch[each]]
                for k in range(BLOCK):
                    at = each * BLOCK + k
                    up, height = work[2, at], work[3, at]
                    lowest, aside = own[_HEIGHT, k], own[_ASIDE, k]
                    near = soft * clamp(up, _ZERO, aside) + float32(0.03)
                    lower = (lowest - height) / near
                    share = clamp(_HALF + float32(0.2) * lower, _ZERO, _ONE)
                    own[_ASIDE, k] = aside + share * (up - aside)
                    own[_STEEP, k] += share * (side - own[_STEEP, k])
                    own[_SLOPE_X, k] += share * (work[0, at] - own[_SLOPE_X, k])
                    own[_SLOPE_Z, k] += share * (work[1, at] - own[_SLOPE_Z, k])
                    own[_NEAREST, k] += float32(lower > _ZERO) * (float32(n) - own[_NEAREST, k])
                    share = clamp(_HALF + _HALF * lower, _ZERO, _ONE)
                    own[_HEIGHT, k] = (_ONE - share) * (lowest - share * near) + share * height
            count = uint64(0)
    unblock(sheet, ground, blocks.long)
