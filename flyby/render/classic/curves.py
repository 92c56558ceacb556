"""Projects the curves into the picture, four segments to a box, and finds their hidden parts."""

import math

import numpy as np

from flyby.base.constants import SPACING
from flyby.base.jit import jit, part
from flyby.base.size import Size
from flyby.ground.fractal.noise import Floats
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import Rings, surface_at

# A box is a vec4 of each. `start` holds its first point's x, y, clearance and depth, the next
# three those of its other four points, and `seen` its last depth and its run from the eye.
FIELDS = ("start", "xs", "ys", "clearances", "wet", "seen")
_NEAREST = 0.2  # depth
_MOST_BOXES = 16_384
_GLOW = 0.02  # of the picture's width, that a line may shine into it from outside


@part
def _clearance(rings: Rings, x: float, y: float, z: float) -> float:
    """By how much the sight line to a curve's point passes over the curves in between."""
    least, before = 50.0, abs(z) - SPACING
    while before > 0.0 and least > -20.0:
        share = before / abs(z)
        least = min(least, y + (rings.altitude - surface_at(rings, x * share, z * share)) / share)
        before -= SPACING
    return least


@jit
def trace_curves(
    rings: Rings, to_pixel: Floats, size: Size, past_curve: float, curtains: bool
) -> Singles:
    """(boxes, 6, 4). With `curtains`, each curve hides what lies behind and below it."""
    boxes, count = np.empty((_MOST_BOXES, 6, 4), np.float32), 0
    points = np.empty((5, 5))  # of a box: x and y in the picture, depth, and x and y in the world
    curves, margin = math.ceil(rings.reach / SPACING) + 1, _GLOW * size[0]
    for curve in range(-curves, curves + 1):
        z = curve * SPACING - past_curve
        half = math.sqrt(max(rings.reach**2 - z * z, 0.0))
        column = math.floor((rings.x - half) / 4) * 4
        while column - rings.x < half and count < _MOST_BOXES:
            run = math.hypot(column - rings.x, z)
            step = 1
            while 2 * step * rings.shape_reach < run and column % (8 * step) == 0:
                step *= 2
            sides = 0  # a bit for each edge of the picture that some point is inside
            for i in range(5):
                x = column + i * step - rings.x
                y = surface_at(rings, x, z) - rings.altitude
                for axis in range(3):
                    points[i, axis] = x * to_pixel[0, axis] + y * to_pixel[1, axis]
                    points[i, axis] += z * to_pixel[2, axis]
                points[i, 3], points[i, 4] = x, y
                if points[i, 2] < _NEAREST:
                    sides = 0
                    break
                for axis in range(2):
                    points[i, axis] /= points[i, 2]
                    sides |= (points[i, axis] > -margin) << 2 * axis
                    sides |= (points[i, axis] < size[axis] + margin) << 2 * axis + 1
            column += 4 * step
            if sides != 15:
                continue
            box, shows = boxes[count], False
            for i in range(5):
                clear = _clearance(rings, points[i, 3], points[i, 4], z) if curtains else 1.0
                shows |= clear > 0.0
                if i == 0:
                    box[0, 0], box[0, 1], box[0, 2] = points[0, 0], points[0, 1], clear
                else:
                    box[1, i - 1], box[2, i - 1], box[3, i - 1] = points[i, 0], points[i, 1], clear
                    box[4, i - 1] = max(points[i - 1, 4], points[i, 4]) + rings.altitude < 1e-6
            box[0, 3], box[5, 0] = points[0, 2], points[4, 2]
            box[5, 1], box[5, 2], box[5, 3] = math.hypot(points[2, 3], z), 0.0, 0.0
            count += shows
    return boxes[:count]
