"""Walks out from the eye on one heading, and lists the ground that rises above all before it."""

import math

import numpy as np

from flyby.base.jit import part
from flyby.ground.fractal.noise import Floats
from flyby.render.clipmap.rings import BLOCK, MORPH_FROM, Rings

# A facet is: the run and the height over the eye at its near end; the same at its far end; the
# ground's slope there on the axis that the walk follows less, or NaN on water; and height / run.
FACET = 6

_EVERY_EDGE = 160.0  # within this distance, a walk stops at the edges of cells in both directions
_u = np.uint64


@part
def walk(rings: Rings, heading: float, horizon: float, highest: float, facets: Floats) -> int:
    """Returns how many facets show between two slopes of sight, `horizon` and `highest`."""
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

    count = 0
    run, height, known = 0.0, 0.0, False  # the last stop, and whether its height was read
    for level in range(levels):
        step, ring = float(1 << level), level * side * padded * 2
        limit, per_step = rings.shape_reach * step, 1.0 / step
        morph_from, morph_rate = MORPH_FROM * limit, 1.0 / ((1.0 - MORPH_FROM) * limit)
        limit = rings.reach if level == levels - 1 else min(limit, rings.reach)
        a, b, da, db = eye_along / step, eye_across / step, along / step, across / step
        per_row, per_column = 1.0 / da, 1.0 / db if db else 1e30 * rightward
        row = math.floor(a + da * run) + (forward > 0)  # the next one to cross
        while run < limit:
            if horizon >= highest:
                return count
            # Ground is passed over by the block, where not even its highest point could show.
            edge = (row + BLOCK - 1 if forward > 0 else row) & -BLOCK
            end = min((edge - a) * per_row, limit)
            at = level * blocks * blocks + ((edge - (forward > 0)) & last) // BLOCK * block_along
            near = at + (math.floor(b + db * run) & last) // BLOCK * block_across
            far = at + (math.floor(b + db * end) & last) // BLOCK * block_across
            peak = max(peaks[_u(near)], peaks[_u(far)]) - rings.altitude
            if peak < horizon * (run if horizon > 0.0 else end):
                run, row, known = end, edge + forward, False
                continue

            column = math.floor(b + db * run) + (rightward > 0)
            while True:
                stop = (row - a) * per_row
                side_stop = (column - b) * per_column if run < _EVERY_EDGE else end
                if known and run < stop <= min(side_stop, end):  # on a row, two samples are enough
                    morph = min(max((stop - morph_from) * morph_rate, 0.0), 1.0)
                    i, j0 = math.floor(b + db * stop), ring + (row & last) * next_along
                    i0, i1 = j0 + (i & last) * next_across, j0 + ((i + 1) & last) * next_across
                    h00 = heights[_u(i0)] + morph * heights[_u(i0 + 1)]
                    sideways = heights[_u(i1)] + morph * heights[_u(i1 + 1)] - h00
                    ground = h00 + (b + db * stop - i) * sideways
                    row += forward
                else:
                    if not known:
                        stop = run
                    elif side_stop < stop:
                        stop, column = min(max(side_stop, run + 1e-7), end), column + rightward
                    else:
                        stop, row = min(max(stop, run + 1e-7), end), row + forward
                    morph = min(max((stop - morph_from) * morph_rate, 0.0), 1.0)
                    j, i = math.floor(a + da * stop), math.floor(b + db * stop)
                    s, t = a + da * stop - j, b + db * stop - i
                    j0, j1 = ring + (j & last) * next_along, ring + ((j + 1) & last) * next_along
                    i0, i1 = (i & last) * next_across, ((i + 1) & last) * next_across
                    h00 = heights[_u(j0 + i0)] + morph * heights[_u(j0 + i0 + 1)]
                    h01 = heights[_u(j0 + i1)] + morph * heights[_u(j0 + i1 + 1)]
                    h10 = heights[_u(j1 + i0)] + morph * heights[_u(j1 + i0 + 1)]
                    h11 = heights[_u(j1 + i1)] + morph * heights[_u(j1 + i1 + 1)]
                    sideways = h01 - h00 + s * (h11 - h10 - h01 + h00)
                    ground = h00 + s * (h10 - h00) + t * sideways
                above = max(ground, rings.sea) - rings.altitude
                if above > horizon * stop and stop > run:
                    horizon, facet, count = above / stop, _u(count), count + 1
                    facets[facet, 0], facets[facet, 1] = run, height
                    facets[facet, 2], facets[facet, 3] = stop, above
                    facets[facet, 4] = sideways * per_step if ground > rings.sea else math.nan
                    facets[facet, 5] = horizon
                run, height, known = stop, above, True
                if stop >= end:
                    break
            row = edge + forward
    return count
