"""Projects the curves into the picture, four segments to a box, and finds their hidden parts."""

import math
from collections.abc import Iterator

import numpy as np

from flyby.base.constants import SPACING
from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import Floats
from flyby.model.lens import Lens
from flyby.render.classic.ruling import PERIOD, Family, Ruling
from flyby.render.classic.waters import is_wet
from flyby.render.clipmap.maps import Bytes, Singles
from flyby.render.clipmap.rings import Rings, surface_at

# A box is a vec4 of each. `start` holds its first point's x, y, clearance and depth, the next
# three those of its other four points, and `seen` its last depth, its run from the eye and its
# brightness.
FIELDS = ("start", "xs", "ys", "clearances", "wet", "seen")
_NEAREST = 0.2  # depth
_MOST_BOXES, _MOST_POINTS = 16_384, 8192  # on one side of the eye, and on one curve
_GLOW = 0.02  # of the picture's width, that a line may shine into it from outside
_FINEST = SPACING / 8  # every curve lies at a multiple of this
_SQUARE_ON = math.pi / 2 - 1e-6
_FAINTEST = 0.1  # of the curves that are drawn
_BINS = 4096  # of the horizon, across a half turn
_CLEAR, _HIDDEN = 50.0, -1000.0  # the limits of a clearance


def boxes_of(ruling: Ruling, lens: Lens, rings: Rings, shores: Bytes, curtains: bool) -> Singles:
    """(boxes, 6, 4). With `curtains`, each curve hides what lies behind and below it."""
    found = [np.empty((0, len(FIELDS), 4), np.float32)]
    spread = np.array(ruling.spread, float)
    for family, left, right in _halves(ruling, lens):
        view = np.array([*lens.size, math.tan(left), math.tan(right)])
        found.append(_trace(rings, shores, lens.to_pixel, view, family, spread, curtains))
    return np.concatenate(found)


def _halves(ruling: Ruling, lens: Lens) -> Iterator[tuple[Family, float, float]]:
    """Each family before the eye and behind it, with the headings from square on that are seen."""
    left, right = lens.azimuths
    half = (right - left) / 2
    for one in ruling.families:
        behind = Family(one.heading + math.pi, PERIOD - one.past, -one.along, one.weight)
        for family in (one, behind):
            middle = math.remainder(left + half - family.heading, math.tau) if half < 3 else 0.0
            first, last = max(middle - half, -_SQUARE_ON), min(middle + half, _SQUARE_ON)
            if first < last:
                yield family, first, last


@part
def _bin(slope: float) -> float:
    """Where along the horizon a direction lies, which is `slope` to the right of square on."""
    return (1.0 + slope / (1.0 + abs(slope))) * (_BINS - 1) / 2


@jit
def _follow(
    rings: Rings, family: Family, ahead: float, first: float, last: float, points: Floats
) -> int:
    """Fills in a curve's offsets to the right and up, and says how many there are."""
    sin, cos = math.sin(family.heading), math.cos(family.heading)
    count, step, longest = 0, 1, 1 << len(rings.heights) - 1
    while step * rings.shape_reach < math.hypot(first, ahead) and step < longest:
        step *= 2
    column = math.floor((family.along + first) / (4 * step)) * 4 * step
    while count < len(points):
        right = column - family.along
        if count % 4 == 0:
            step, run = 1, math.hypot(right, ahead)
            while step * rings.shape_reach < run and step < longest and column % (8 * step) == 0:
                step *= 2
        height = surface_at(rings, right * cos + ahead * sin, ahead * cos - right * sin)
        points[count, 0], points[count, 1] = right, height - rings.altitude
        count += 1
        if count % 4 == 1 and right >= last:
            break
        column += step
    return count


@jit
def _hang(horizon: Floats, points: Floats, count: int, ahead: float, sunk: float) -> None:
    """Gives each point its clearance over the horizon, and then raises that to the curve."""
    for i in range(count):
        place = _bin(points[i, 0] / ahead)
        low = min(int(place), _BINS - 2)
        level = horizon[low] + (place - low) * (horizon[low + 1] - horizon[low])
        points[i, 2] = min(max(points[i, 1] - level * ahead, _HIDDEN), _CLEAR)
    for i in range(count - 1):
        start, end = points[i, 0], points[i + 1, 0]
        for index in range(math.ceil(_bin(start / ahead)), math.ceil(_bin(end / ahead))):
            turn = 2.0 * index / (_BINS - 1) - 1.0
            share = (ahead * turn / max(1.0 - abs(turn), 1e-9) - start) / (end - start)
            height = points[i, 1] + share * (points[i + 1, 1] - points[i, 1])
            horizon[index] = max(horizon[index], (height - sunk) / ahead)


@jit
def _trace(
    rings: Rings,
    shores: Bytes,
    to_pixel: Floats,
    view: Floats,
    family: Family,
    spread: Floats,
    curtains: bool,
) -> Singles:
    """`view` is the picture's size and its sides' slopes; `spread` is from the Ruling."""
    boxes, count = np.empty((_MOST_BOXES, 6, 4), np.float32), 0
    points, horizon = np.empty((_MOST_POINTS, 3)), np.full(_BINS, -1e9)
    seen = np.empty((5, 3))  # of a box's points: x and y in the picture, and depth
    sin, cos, margin = math.sin(family.heading), math.cos(family.heading), _GLOW * view[0]
    nearest = math.floor(family.past / _FINEST + 1e-6) + 1
    for curve in range(nearest, math.ceil((family.past + rings.reach) / _FINEST)):
        ahead, spacing = curve * _FINEST - family.past, _FINEST * (curve & -curve)
        wanted = max(spread[0], math.hypot(ahead, spread[1]) / spread[2])
        shown = min(2.0 * spacing / wanted - 1.0, 1.0)
        half = math.sqrt(max(rings.reach**2 - ahead**2, 0.0))
        first, last = max(view[2] * ahead, -half), min(view[3] * ahead, half)
        if shown * family.weight < _FAINTEST or first >= last:
            continue
        brightness = (shown * family.weight - _FAINTEST) / (1.0 - _FAINTEST)
        length = _follow(rings, family, ahead, first, last, points)
        if curtains:  # one that fades also sinks, so what it hid does not appear all at once
            _hang(horizon, points, length, ahead, 0.1 * spacing * (1.0 / shown - 1.0))
        for at in range(0, length - 4, 4):
            box, sides = boxes[min(count, _MOST_BOXES - 1)], 0
            shows, wet = False, False
            for i in range(5):
                right, y = points[at + i, 0], points[at + i, 1]
                x, z = right * cos + ahead * sin, ahead * cos - right * sin
                for axis in range(3):
                    seen[i, axis] = x * to_pixel[0, axis] + y * to_pixel[1, axis]
                    seen[i, axis] += z * to_pixel[2, axis]
                if seen[i, 2] < _NEAREST:
                    sides = 0
                    break
                for axis in range(2):  # a bit for each edge of the picture that it is inside
                    seen[i, axis] /= seen[i, 2]
                    sides |= (seen[i, axis] > -margin) << 2 * axis
                    sides |= (seen[i, axis] < view[axis] + margin) << 2 * axis + 1
                clear = points[at + i, 2] if curtains else 1.0
                shows |= clear > 0.0
                before, wet = wet, y + rings.altitude < rings.sea + 1e-6
                wet |= is_wet(shores, rings, x, z)
                if i == 0:
                    box[0, 0], box[0, 1], box[0, 2] = seen[0, 0], seen[0, 1], clear
                else:
                    box[1, i - 1], box[2, i - 1], box[3, i - 1] = seen[i, 0], seen[i, 1], clear
                    box[4, i - 1] = before and wet
            box[0, 3], box[5, 0] = seen[0, 2], seen[4, 2]
            box[5, 1], box[5, 2] = math.hypot(points[at + 2, 0], ahead), brightness
            box[5, 3] = 0.0
            count += shows and sides == 15
    return boxes[: min(count, _MOST_BOXES)]
