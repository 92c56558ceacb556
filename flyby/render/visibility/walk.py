"""Walks out from the eye on one heading, and lists the ground that rises above all before it.

No branch depends on a height, but for those that pass over a block: the processor would guess
them wrongly half of the time.
"""

import math

import numpy as np

from flyby.base.jit import part
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import BLOCK, MORPH_FROM, Rings

MOST_FACETS = 4112  # not a power of two, or the fields would share cache sets
# Where each field starts in an array of facets: the run and the height over the eye at the near
# end; the same at the far end; and the ground's slope on the axis that the walk follows less.
RUN, HEIGHT, STOP, RISEN, SIDEWAYS, FIELDS_END = range(0, 6 * MOST_FACETS, MOST_FACETS)

_EVERY_EDGE = 160.0  # within this distance, a walk stops at the edges of cells in both directions
_APART = 0.02  # of two stops, at least
_POINT = 32  # bits of a fixed-point number's fraction
_u, _f = np.uint64, np.float32
_Trail = tuple[int, np.float32, np.float32, np.float32]  # facets, horizon, last run, last height


@part
def walk(
    rings: Rings, under: float, heading: float, lowest: float, highest: float, facets: Singles
) -> int:
    """Returns how many facets show between two slopes of sight. `under` is the eye's ground."""
    heights, peaks = rings.heights.reshape(-1), rings.peaks.reshape(-1)
    levels, side, padded = rings.heights.shape[:3]
    # The walk is `along` whichever of x and distance it follows more closely.
    sine, cosine = math.sin(heading), math.cos(heading)
    turned = abs(sine) > abs(cosine)
    along, across = (sine, cosine) if turned else (cosine, sine)
    eye_along, eye_across = (rings.x, rings.distance) if turned else (rings.distance, rings.x)
    next_along, next_across = (2, 2 * padded) if turned else (2 * padded, 2)
    blocks, last = side // BLOCK, side - 1
    block_along, block_across = (1, blocks) if turned else (blocks, 1)
    forward, rightward = 1 if along > 0.0 else -1, 1 if across > 0.0 else -1
    drift = int(across / abs(along) * 2.0**_POINT)
    eye, sea = _f(rings.altitude), _f(rings.sea)

    trail = 0, _f(lowest), _f(0.0), _f(under) - eye
    run, known, sideways = _APART, True, _f(0.0)  # whether the trail has come as far as the run
    for level in range(levels):
        step, ring = float(1 << level), level * side * padded * 2
        limit, per_step = rings.shape_reach * step, _f(1.0 / step)
        morph_from, morph_rate = _f(MORPH_FROM * limit), _f(1.0 / ((1.0 - MORPH_FROM) * limit))
        limit = rings.reach if level == levels - 1 else min(limit, rings.reach)
        a, b, apart = eye_along / step, eye_across / step, step / abs(along)
        per_column = _f(step / max(abs(across), 1e-9) / 2.0**_POINT)
        # The row at or before the run, the run to it, and the column there in fixed point.
        row = forward * math.floor(forward * (a + along / step * run) + 1e-6)
        stop = (row - a) * step / along
        column = int((b + across / step * stop) * 2.0**_POINT)
        while run < limit:
            if trail[1] >= highest or trail[0] > MOST_FACETS - 2 * BLOCK - 2:
                return trail[0]
            # Ground is passed over by the block, where not even its highest point could show.
            rows = BLOCK - (forward * row & BLOCK - 1)
            if stop + rows * apart > limit:
                rows = max(math.ceil((limit - stop) / apart), 1)
            end = stop + rows * apart
            at = level * blocks * blocks + ((row - (forward < 0)) & last) // BLOCK * block_along
            near = at + (column >> _POINT & last) // BLOCK * block_across
            far = at + (column + rows * drift >> _POINT & last) // BLOCK * block_across
            peak = max(peaks[_u(near)], peaks[_u(far)]) - eye
            hidden = peak < trail[1] * (run if trail[1] > 0.0 else end)
            if hidden or peak == sea - eye:
                if not hidden:  # open sea is one facet
                    trail = trail[0], trail[1], trail[2] if known else _f(stop), peak
                    sideways = _f(np.inf)
                    trail = _reach(facets, trail, _f(end), peak, sideways)
                row, column, known = row + rows * forward, column + rows * drift, not hidden
                run = stop = end
                continue

            for ahead in range(-1 + known, rows):
                if ahead >= 0:
                    row, column, stop = row + forward, column + drift, stop + apart
                morph = min(max((_f(stop) - morph_from) * morph_rate, _f(0.0)), _f(1.0))
                i, start = column >> _POINT, ring + (row & last) * next_along
                left = _height(heights, start + (i & last) * next_across, morph)
                right = _height(heights, start + (i + 1 & last) * next_across, morph)
                share = column & (1 << _POINT) - 1
                if run < _EVERY_EDGE and ahead >= 0:
                    # It may have crossed a column since the last row, and at most one.
                    back = _f(share if rightward > 0 else (1 << _POINT) - share) * per_column
                    before = ring + (row - forward & last) * next_along
                    before += (i + (rightward < 0) & last) * next_across
                    edge = left if rightward > 0 else right
                    edge += (_height(heights, before, morph) - edge) * back * _f(1.0 / apart)
                    if (back > _APART) & (_f(stop) - back > trail[2] + _f(_APART)):
                        if trail[2] == 0.0:
                            sideways = (right - left) * per_step
                        trail = _reach(
                            facets, trail, _f(stop) - back, max(edge, sea) - eye, sideways
                        )
                ground = left + _f(share) * _f(2.0**-_POINT) * (right - left)
                sideways = (right - left) * per_step if ground > sea else _f(np.inf)
                if ahead >= 0:
                    trail = _reach(facets, trail, _f(stop), max(ground, sea) - eye, sideways)
                else:
                    trail = trail[0], trail[1], _f(stop), max(ground, sea) - eye
            run, known = stop, True
    return trail[0]


@part
def _height(heights: Singles, at: int, morph: np.float32) -> np.float32:
    height: np.float32 = heights[_u(at)] + morph * heights[_u(at + 1)]
    return height


@part
def _reach(
    facets: Singles, trail: _Trail, stop: np.float32, above: np.float32, sideways: np.float32
) -> _Trail:
    """Writes a facet, which the next overwrites unless it shows."""
    count, horizon, run, height = trail
    facets[_u(RUN + count)], facets[_u(HEIGHT + count)] = run, height
    facets[_u(STOP + count)], facets[_u(RISEN + count)] = stop, above
    facets[_u(SIDEWAYS + count)] = sideways
    slope = above / stop
    return count + int(slope > horizon), max(horizon, slope), stop, above
