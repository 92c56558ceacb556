"""Finds each pixel's ground by walking upright planes through the eye, from near to far.

Ground shows only where it rises above all that came before, as it did in 1988. When the camera is
level, a plane is a column of pixels. At any other attitude it is a slanted line, and owns the thin
wedge of pixels beside it. Along that line, `v` counts whole pixels on the picture's nearer axis and
`u` on the other. A ray there runs `out` along the plane and `up`, and `aside` off it.

See shaders/lib/hits.glsl for what is written.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit, part
from flyby.render.ground.rings import BLOCK, MORPH_FROM, Rings
from flyby.terrain.noise import Floats

Hits = NDArray[np.int32]

BELOW, RIGHT, LEFT, ABOVE = range(4)
_EVERY_EDGE = 160.0  # within this distance, a walk stops at the edges of cells in both directions
_WIDEST_FRINGE = 12  # pixels along a line, either side of a silhouette
_MOST_CRESTS = 256
_u = np.uint64


class Plane(NamedTuple):
    """A plane's pixels. What varies is given at u = v = 0, and for each step of v."""

    first: int  # the v of its lowest ray
    end: int
    way: int  # 1 or -1: from v to the next higher ray
    low: tuple[float, float]  # the u at which its wedge starts
    high: tuple[float, float]  # and ends
    middle: tuple[float, float]
    out: tuple[float, float]
    up: tuple[float, float]
    per_u: tuple[float, float, float]  # out, up and aside
    most_u: int
    u_stride: int  # in the flattened picture
    v_stride: int


@part
def _line(rays: Floats, width: int, height: int, stride: int, left: float, right: float) -> Plane:
    """`rays` takes a pixel's whole (x, y, 1) to its ray; `left` and `right` are headings."""
    sine, cosine = math.sin(0.5 * (left + right)), math.cos(0.5 * (left + right))
    aside_x = rays[0, 0] * cosine - rays[0, 2] * sine
    u = 0 if abs(aside_x) >= abs(rays[1, 0] * cosine - rays[1, 2] * sine) else 1
    v, most_u, most_v = (1, width, height) if u == 0 else (0, height, width)

    def where(heading: float) -> tuple[float, float]:
        s, c = math.sin(heading), math.cos(heading)
        per_u = rays[u, 0] * c - rays[u, 2] * s
        return (rays[2, 2] * s - rays[2, 0] * c) / per_u, (rays[v, 2] * s - rays[v, 0] * c) / per_u

    middle = where(0.5 * (left + right))
    per_u = (
        rays[u, 0] * sine + rays[u, 2] * cosine,
        rays[u, 1],
        rays[u, 0] * cosine - rays[u, 2] * sine,
    )
    out = (
        rays[2, 0] * sine + rays[2, 2] * cosine + per_u[0] * middle[0],
        rays[v, 0] * sine + rays[v, 2] * cosine + per_u[0] * middle[1],
    )
    up = (rays[2, 1] + per_u[1] * middle[0], rays[v, 1] + per_u[1] * middle[1])

    # The part that is in the picture, and ahead of the eye.
    least, most = -0.5, most_v - 0.5
    for start, slope in (out, (middle[0] + 3, middle[1]), (most_u + 2 - middle[0], -middle[1])):
        if slope > 0.0:
            least = max(least, min(-start / slope, most_v))
        elif slope < 0.0:
            most = min(most, max(-start / slope, -1.0))
        elif start <= 0.0:
            most = least
    first = math.floor(least) + 1
    end, way = max(math.ceil(most), first), 1
    if up[1] * out[0] < up[0] * out[1]:
        first, end, way = end - 1, first - 1, -1
    low, high = (where(left), where(right)) if per_u[2] > 0.0 else (where(right), where(left))
    u_stride, v_stride = (1, stride) if u == 0 else (stride, 1)
    return Plane(first, end, way, low, high, middle, out, up, per_u, most_u, u_stride, v_stride)


@jit
def fan(rays: Floats, width: int, height: int, left: float, right: float, gap: float) -> Floats:
    """The headings between planes, at most `gap` pixels apart in the picture."""
    headings = np.empty(int(8 * (width + height) / gap) + 64)
    # Off the round numbers, so that no pixel's centre lies just between two wedges.
    headings[0], count = left - 1.2345e-6, 1
    while headings[count - 1] < right and count < len(headings):
        heading = headings[count - 1]
        line = _line(rays, width, height, width, heading, heading)
        ends = line.out[1] * (line.first - line.way), line.out[1] * line.end
        widest = max(line.out[0] + max(ends), 0.0) + 8.0 * abs(line.per_u[2])
        if line.first == line.end:
            widest = max(widest, 1.0)
        headings[count] = heading + gap * abs(line.per_u[2]) / widest
        count += 1
    headings[count - 1] = min(right + 1.2345e-6, headings[0] + math.tau)
    return headings[:count]


@jit
def sweep(hits: Hits, width: int, rays: Floats, headings: Floats, rings: Rings) -> None:
    """Fills the pixels between the headings. The sky's must be 0 already."""
    pixels, crests = hits.reshape(-1), np.empty((_MOST_CRESTS, 4))
    for plane in range(len(headings) - 1):
        left, right = headings[plane], headings[plane + 1]
        line = _line(rays, width, len(hits), hits.shape[1], left, right)
        if line.first != line.end:
            for crest in range(_walk(pixels, line, 0.5 * (left + right), rings, crests)):
                _feather(pixels, line, crests, crest)


@part
def _walk(pixels: Hits, line: Plane, heading: float, rings: Rings, crests: Floats) -> int:
    """Returns how many crests hide ground: each a slope, a run, a tilt, and the first v behind."""
    heights, peaks = rings.heights.reshape(-1), rings.peaks.reshape(-1)
    levels, side, padded = rings.heights.shape[:3]
    # The walk is `along` whichever of x and distance it follows more closely.
    sine, cosine = math.sin(heading), math.cos(heading)
    turned = abs(sine) > abs(cosine)
    along, across = (sine, cosine) if turned else (cosine, sine)
    eye_along, eye_across = (rings.x, rings.distance) if turned else (rings.distance, rings.x)
    next_along, next_across = (2, 2 * padded) if turned else (2 * padded, 2)
    blocks, last, hand = side // BLOCK, side - 1, -1.0 if turned else 1.0
    block_along, block_across = (1, blocks) if turned else (blocks, 1)
    forward, rightward = 1 if along > 0.0 else -1, 1 if across > 0.0 else -1

    v, count = line.first, 0
    out, up = line.out[0] + line.out[1] * v, line.up[0] + line.up[1] * v
    # The steepest sight line so far, and the ground that it touches.
    horizon, crest_run, crest_tilt = up / max(out, 1e-12) - 1e-9, 0.0, 0.0
    run, height, known = 0.0, 0.0, False  # the last stop, and whether its height was read
    for level in range(levels):
        step = float(1 << level)
        limit = rings.shape_reach * step
        morph_from, morph_rate = MORPH_FROM * limit, 1.0 / ((1.0 - MORPH_FROM) * limit)
        limit = rings.reach if level == levels - 1 else min(limit, rings.reach)
        a, b, da, db = eye_along / step, eye_across / step, along / step, across / step
        per_row, per_column = 1.0 / da, 1.0 / db if db else 1e30 * rightward
        row = math.floor(a + da * run) + (forward > 0)  # the next one to cross
        while run < limit:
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
                stop = run
                if known:
                    stop, side_stop = (row - a) * per_row, (column - b) * per_column
                    if run < _EVERY_EDGE and side_stop < stop:
                        stop, column = side_stop, column + rightward
                    else:
                        row += forward
                    stop = min(max(stop, run + 1e-7), end)
                j, i = math.floor(a + da * stop), math.floor(b + db * stop)
                s, t = a + da * stop - j, b + db * stop - i
                morph = min(max((stop - morph_from) * morph_rate, 0.0), 1.0)
                at = level * side * padded * 2
                j0, j1 = at + (j & last) * next_along, at + ((j + 1) & last) * next_along
                i0, i1 = (i & last) * next_across, ((i + 1) & last) * next_across
                h00 = heights[_u(j0 + i0)] + morph * heights[_u(j0 + i0 + 1)]
                h01 = heights[_u(j0 + i1)] + morph * heights[_u(j0 + i1 + 1)]
                h10 = heights[_u(j1 + i0)] + morph * heights[_u(j1 + i0 + 1)]
                h11 = heights[_u(j1 + i1)] + morph * heights[_u(j1 + i1 + 1)]
                sideways = h01 - h00 + s * (h11 - h10 - h01 + h00)
                ground = h00 + s * (h10 - h00) + t * sideways
                above = max(ground, 0.0) - rings.altitude

                if known and above > horizon * stop and stop > run:
                    if run - crest_run > 0.5 + 0.02 * run and crest_run > 0.0:
                        count -= count == _MOST_CRESTS - 1 or (count and crests[count - 1, 3] == v)
                        crests[count, 0], crests[count, 1] = horizon, crest_run
                        crests[count, 2], crests[count, 3] = crest_tilt, v
                        count += 1
                    horizon, crest_run = above / stop, stop
                    # How the ground rises to the right of the plane, if the run stays the same.
                    rise = (above - height) / (stop - run)
                    sideways = sideways / step if ground > 0.0 else rise * across
                    tilt = hand * (sideways - rise * across) / along
                    crest_tilt = hand * (sideways - horizon * across) / along
                    if up <= horizon * out:
                        # On a flat facet, 1 / depth is linear in the picture.
                        scale, least = 1.0 / min(height - rise * run, -1e-6), 0.9 / stop
                        per_u = line.per_u[1] - rise * line.per_u[0] - tilt * line.per_u[2]
                        while up <= horizon * out:
                            middle = line.middle[0] + line.middle[1] * v
                            first = max(math.ceil(line.low[0] + line.low[1] * v), 0)
                            past = min(math.ceil(line.high[0] + line.high[1] * v), line.most_u)
                            nearness = (up - rise * out + per_u * (first - middle)) * scale
                            at = v * line.v_stride + first * line.u_stride
                            while first < past:
                                bits = np.float32(max(nearness, least * out)).view(np.int32)
                                pixels[_u(at)] = bits & ~255
                                first, at = first + 1, at + line.u_stride
                                nearness += per_u * scale
                            v += line.way
                            if v == line.end:
                                return count
                            out, up = line.out[0] + line.out[1] * v, line.up[0] + line.up[1] * v
                run, height, known = stop, above, True
                if stop >= end:
                    break
            row = edge + forward
    if crest_run > 0.0:
        crests[count, 0], crests[count, 1] = horizon, crest_run
        crests[count, 2], crests[count, 3] = crest_tilt, v
        count += 1
    return count


@part
def _feather(pixels: Hits, line: Plane, crests: Floats, crest: int) -> None:
    """Marks how much of each pixel along a silhouette the nearer ground covers."""
    slope, run, tilt = crests[crest, 0], crests[crest, 1], crests[crest, 2]
    behind = int(crests[crest, 3])
    # The silhouette is where up - slope * out - tilt * aside is 0: a straight line of pixels.
    per_v = line.up[1] - slope * line.out[1]
    per_u = line.per_u[1] - slope * line.per_u[0] - tilt * line.per_u[2]
    down_v = per_v - per_u * line.middle[1]
    by_u = abs(per_u) > abs(down_v)
    outward = per_u if by_u else down_v
    if (line.u_stride == 1) == by_u:
        side = LEFT if outward > 0.0 else RIGHT
    else:
        side = ABOVE if outward > 0.0 else BELOW
    half = 0.5 * abs(line.high[0] - line.low[0] + (line.high[1] - line.low[1]) * behind)
    spread = int(min((0.5 * abs(outward) + half * abs(per_u)) / abs(per_v), _WIDEST_FRINGE)) + 1

    hidden = -1  # the ground behind, as the nearest pixel that shows it has it
    for ahead in range(spread - 1, -spread - 1, -1):
        v = behind + ahead * line.way
        if (v - line.first) * line.way < 0 or (line.end - v) * line.way <= 0:
            continue
        out, up = line.out[0] + line.out[1] * v, line.up[0] + line.up[1] * v
        middle = line.middle[0] + line.middle[1] * v
        crest_bits = np.float32(out / run).view(np.int32) & ~255
        first = max(math.ceil(line.low[0] + line.low[1] * v), 0)
        for u in range(first, min(math.ceil(line.high[0] + line.high[1] * v), line.most_u)):
            at = _u(v * line.v_stride + u * line.u_stride)
            cover = int(32.0 - 63.0 * (up - slope * out + per_u * (u - middle)) / abs(outward))
            own = pixels[at]
            if ahead >= 0:
                hidden = own & ~255
                if cover >= 63:
                    pixels[at] = crest_bits
                elif cover > (own & 255) >> 2:
                    pixels[at] = hidden | cover << 2 | side
            elif cover < 63 and hidden >= 0 and own < crest_bits + (1 << 20):  # within an eighth
                pixels[at] = hidden | (cover << 2 | side if cover > 0 else 0)
