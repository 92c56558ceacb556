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
from flyby.ground.fractal.noise import Floats
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import Rings, surface_at
from flyby.render.visibility.walk import (
    FIELDS_END,
    HEIGHT,
    MOST_FACETS,
    RISEN,
    RUN,
    SIDEWAYS,
    STOP,
    walk,
)

Hits = NDArray[np.int32]  # [x // 4, y, x % 4]

BELOW, RIGHT, LEFT, ABOVE = range(4)
_WIDEST_FRINGE = 12  # pixels along a line, either side of a silhouette
_MOST_CRESTS = 256
_POINT = 32  # bits of a fixed-point number's fraction
# More fields of a facet. On a flat one, 1 / depth is linear in the picture: its value at the
# plane's first pixel, for each step of v, and for each of u. Then its least for each unit `out`,
# and how many steps lie below the facet's far end.
_NEARNESS, _PER_V, _PER_U, _LEAST, _BELOW, _END = range(FIELDS_END, 11 * MOST_FACETS, MOST_FACETS)
_u, _f = np.uint64, np.float32


class Plane(NamedTuple):
    """A plane's pixels. What varies is given at u = v = 0, and for each step of v."""

    first: int  # the v of its lowest ray
    end: int
    way: int  # 1 or -1: from v to the next higher ray
    low: tuple[int, int]  # the u at which its wedge starts, in fixed point
    high: tuple[int, int]  # and ends
    middle: tuple[float, float]
    out: tuple[float, float]
    up: tuple[float, float]
    per_u: tuple[float, float, float]  # out, up and aside
    most_u: int
    u_offsets: int  # where they start in the table of each x's place in the hits, and each y's
    v_offsets: int


@part
def _line(rays: Floats, width: int, height: int, left: float, right: float) -> Plane:
    """`rays` takes a pixel's whole (x, y, 1) to its ray; `left` and `right` are headings."""
    sine, cosine = math.sin(0.5 * (left + right)), math.cos(0.5 * (left + right))
    aside_x = rays[0, 0] * cosine - rays[0, 2] * sine
    u = 0 if abs(aside_x) >= abs(rays[1, 0] * cosine - rays[1, 2] * sine) else 1
    v, most_u, most_v = (1, width, height) if u == 0 else (0, height, width)

    def where(heading: float) -> tuple[float, float]:
        s, c = math.sin(heading), math.cos(heading)
        per_u = rays[u, 0] * c - rays[u, 2] * s
        return (rays[2, 2] * s - rays[2, 0] * c) / per_u, (rays[v, 2] * s - rays[v, 0] * c) / per_u

    def edge(heading: float) -> tuple[int, int]:
        start, slope = where(heading)
        return int((start + 1.0) * 2.0**_POINT), int(slope * 2.0**_POINT)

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
    low, high = (edge(left), edge(right)) if per_u[2] > 0.0 else (edge(right), edge(left))
    return Plane(first, end, way, low, high, middle, out, up, per_u, most_u, u * width, v * width)


@jit
def fan(rays: Floats, width: int, height: int, left: float, right: float, gap: float) -> Floats:
    """The headings between planes, up to about `gap` pixels apart in the picture."""
    headings = np.empty(int(8 * (width + height) / gap) + 64)
    # Off the round numbers, so that no pixel's centre lies just between two wedges.
    headings[0], count = left - 1.2345e-6, 1
    while headings[count - 1] < right and count < len(headings):
        heading = headings[count - 1]
        line = _line(rays, width, height, heading, heading)
        ends = line.out[1] * (line.first - line.way), line.out[1] * line.end
        widest = max(line.out[0] + max(ends), 0.0) + 8.0 * abs(line.per_u[2])
        if line.first == line.end:
            widest = max(widest, 1.0)
        for _ in range(1 if line.first == line.end else 4):  # the gap changes slowly
            if headings[count - 1] < right and count < len(headings):
                headings[count] = headings[count - 1] + gap * abs(line.per_u[2]) / widest
                count += 1
    headings[count - 1] = min(right + 1.2345e-6, headings[0] + math.tau)
    return headings[:count]


@jit
def sweep(hits: Hits, width: int, rays: Floats, headings: Floats, rings: Rings) -> None:
    """Fills the pixels between the headings. The sky's must be 0 already."""
    pixels, crests = hits.reshape(-1), np.empty((_MOST_CRESTS, 4))
    facets, under = np.empty(_END, np.float32), surface_at(rings, 0.0, 0.0)
    owners = np.zeros(max(width, hits.shape[1]) + 2, np.int32)
    offsets = np.empty(width + hits.shape[1], np.int32)
    for n in range(len(offsets)):
        offsets[n] = (n >> 2) * 4 * hits.shape[1] + (n & 3) if n < width else 4 * (n - width)
    for plane in range(len(headings) - 1):
        left, right = headings[plane], headings[plane + 1]
        line = _line(rays, width, hits.shape[1], left, right)
        if line.first != line.end:
            heading = 0.5 * (left + right)
            lowest, highest = _slope(line, line.first), _slope(line, line.end - line.way)
            shown = walk(rings, under, heading, lowest - 1e-6 * abs(lowest), highest, facets)
            if shown:
                sine, cosine = math.sin(heading), math.cos(heading)
                aslant = (cosine, -1.0 / sine) if abs(sine) > abs(cosine) else (sine, 1.0 / cosine)
                _project(line, aslant, facets, shown)
                _fill(pixels, line, facets, shown, owners, offsets)
                for crest in range(_find_crests(line, aslant, facets, shown, crests)):
                    _feather(pixels, line, crests, crest, offsets)


@part
def _slope(line: Plane, v: int) -> float:
    return (line.up[0] + line.up[1] * v) / max(line.out[0] + line.out[1] * v, 1e-12)


@part
def _span(line: Plane, v: int) -> tuple[int, int]:
    """The wedge's first u, and the first beyond it."""
    low, high = line.low[0] + line.low[1] * v, line.high[0] + line.high[1] * v
    return max(low >> _POINT, 0), min(high >> _POINT, line.most_u)


@part
def _project(line: Plane, aslant: tuple[float, float], facets: Singles, shown: int) -> None:
    """Works out the facets' other fields, eight at a time."""
    across, hand, steps = _f(aslant[0]), _f(aslant[1]), _f((line.end - line.first) * line.way)
    out, out_step = _f(line.out[0] + line.out[1] * line.first), _f(line.out[1] * line.way)
    up, up_step = _f(line.up[0] + line.up[1] * line.first), _f(line.up[1] * line.way)
    u_out, u_up, u_aside = _f(line.per_u[0]), _f(line.per_u[1]), _f(line.per_u[2])
    for at in range(min(shown, MOST_FACETS)):
        run, height = facets[_u(RUN + at)], facets[_u(HEIGHT + at)]
        stop, risen = facets[_u(STOP + at)], facets[_u(RISEN + at)]
        sideways = facets[_u(SIDEWAYS + at)]
        # How the ground rises along the plane, and to its right if the run stays the same.
        rise = (risen - height) / (stop - run)
        tilt = hand * (sideways - rise * across) if sideways < _f(np.inf) else _f(0.0)
        scale = _f(1.0) / min(height - rise * run, _f(-1e-6))
        facets[_u(_NEARNESS + at)] = (up - rise * out) * scale
        facets[_u(_PER_V + at)] = (up_step - rise * out_step) * scale
        facets[_u(_PER_U + at)] = (u_up - rise * u_out - tilt * u_aside) * scale
        facets[_u(_LEAST + at)] = _f(0.9) / stop
        below = (risen * out - up * stop) / max(up_step * stop - risen * out_step, _f(1e-20))
        facets[_u(_BELOW + at)] = min(max(below + _f(1.0), _f(0.0)), steps)


@part
def _fill(
    pixels: Hits, line: Plane, facets: Singles, shown: int, owners: Hits, offsets: Hits
) -> None:
    """`owners` is all 0, and is left so. As in the walk, branches are kept predictable."""
    for facet in range(1, shown):
        owners[_u(facets[_u(_BELOW + facet - 1)])] = facet
    out, out_step = _f(line.out[0] + line.out[1] * line.first), _f(line.out[1] * line.way)
    middle = _f(line.middle[0] + line.middle[1] * line.first)
    middle_step = _f(line.middle[1] * line.way)
    low, high = line.low[0] + line.low[1] * line.first, line.high[0] + line.high[1] * line.first
    v, facet, below = line.v_offsets + line.first, 0, _f(0.0)
    steps = int(facets[_u(_BELOW + shown - 1)])
    for step in range(steps):
        facet, owners[step] = max(facet, owners[step]), 0
        first, past = max(low >> _POINT, 0), min(high >> _POINT, line.most_u)
        if first < past:
            per_u = facets[_u(_PER_U + facet)]
            nearness = facets[_u(_NEARNESS + facet)] + facets[_u(_PER_V + facet)] * below
            nearness += per_u * (_f(first) - middle - middle_step * below)
            least = _bits(facets[_u(_LEAST + facet)] * (out + out_step * below))
            start, u = offsets[_u(v)], line.u_offsets + first
            # Most wedges are up to three pixels wide. What lies beyond one is overwritten.
            for aside in (2, 1, 0):
                at = start + offsets[_u(u + aside if first + aside < past else u)]
                pixels[_u(at)] = max(
                    _bits(nearness + _f(aside) * per_u if aside else nearness), least
                )
            for aside in range(3, past - first):
                at = start + offsets[_u(u + aside)]
                pixels[_u(at)] = max(_bits(nearness + _f(aside) * per_u), least)
        low, high = low + line.low[1] * line.way, high + line.high[1] * line.way
        v, below = v + line.way, below + _f(1.0)
    owners[steps : steps + 2] = 0


@part
def _bits(nearness: np.float32) -> int:
    return int(_f(nearness).view(np.int32) & ~255)


@part
def _find_crests(
    line: Plane, aslant: tuple[float, float], facets: Singles, shown: int, crests: Floats
) -> int:
    """Returns how many crests hide ground: each a slope, a run, a tilt, and the first v behind."""
    (across, hand), count = aslant, 0
    for at in range(shown):
        stop, last = facets[_u(STOP + at)], at + 1 == shown
        # A crest is the last facet, or one whose next lies well behind.
        if last or _f(0.98) * facets[_u(RUN + at + 1)] > stop + _f(0.5):
            v = line.first + line.way * int(facets[_BELOW + at])
            if v == line.end:
                break
            count -= count == _MOST_CRESTS or (count and crests[count - 1, 3] == v and not last)
            risen, sideways = facets[RISEN + at], float(facets[SIDEWAYS + at])
            if math.isinf(sideways):
                sideways = (risen - facets[HEIGHT + at]) / (stop - facets[RUN + at]) * across
            crests[count, 0], crests[count, 1] = risen / stop, stop
            crests[count, 2], crests[count, 3] = hand * (sideways - risen / stop * across), v
            count += 1
    return count


@part
def _feather(pixels: Hits, line: Plane, crests: Floats, crest: int, offsets: Hits) -> None:
    """Marks how much of each pixel along a silhouette the nearer ground covers."""
    slope, run, tilt = crests[crest, 0], crests[crest, 1], crests[crest, 2]
    behind = int(crests[crest, 3])
    # The silhouette is where up - slope * out - tilt * aside is 0: a straight line of pixels.
    per_v = line.up[1] - slope * line.out[1]
    per_u = line.per_u[1] - slope * line.per_u[0] - tilt * line.per_u[2]
    down_v = per_v - per_u * line.middle[1]
    by_u = abs(per_u) > abs(down_v)
    outward = per_u if by_u else down_v
    if (line.u_offsets == 0) == by_u:
        side = LEFT if outward > 0.0 else RIGHT
    else:
        side = ABOVE if outward > 0.0 else BELOW
    wide = line.high[0] - line.low[0] + (line.high[1] - line.low[1]) * behind
    half = 0.5 * abs(wide) / 2.0**_POINT
    spread = int(min((0.5 * abs(outward) + half * abs(per_u)) / abs(per_v), _WIDEST_FRINGE)) + 1

    per_run, steepness = 1.0 / run, 63.0 / abs(outward)
    hidden = -1  # the ground behind, as the nearest pixel that shows it has it
    for ahead in range(spread - 1, -spread - 1, -1):
        v = behind + ahead * line.way
        if (v - line.first) * line.way < 0 or (line.end - v) * line.way <= 0:
            continue
        out, up = line.out[0] + line.out[1] * v, line.up[0] + line.up[1] * v
        middle = line.middle[0] + line.middle[1] * v
        crest_bits = _bits(_f(out * per_run))
        for u in range(*_span(line, v)):
            at = _u(offsets[_u(line.v_offsets + v)] + offsets[_u(line.u_offsets + u)])
            cover = int(32.0 - steepness * (up - slope * out + per_u * (u - middle)))
            own = pixels[at]
            if ahead >= 0:
                hidden = own & ~255
                if cover >= 63:
                    pixels[at] = crest_bits
                elif cover > (own & 255) >> 2:
                    pixels[at] = hidden | cover << 2 | side
            elif cover < 63 and hidden >= 0 and own < crest_bits + (1 << 20):  # within an eighth
                pixels[at] = hidden | (cover << 2 | side if cover > 0 else 0)
