"""A small shaded map of a heightmap, for a notebook. It needs no OpenGL."""

import math
from io import BytesIO

import numpy as np
from PIL import Image

from flyby.base.png import write_png
from flyby.ground.heightmap.source import Surveyed

_SIDE = 768  # pixels, at most


def portrait(source: Surveyed) -> bytes:
    """A PNG with north at the top, lit from the north-west."""
    overview, metres = source.heightmap.overview, source.heightmap.metres
    xs, distances = overview.easts / metres, overview.norths / metres
    step = math.ceil(max(np.ptp(xs), np.ptp(distances)) / _SIDE)
    x, distance = int(xs[0]), int(distances[0])
    width, length = (int(np.ptp(each) / step) + 3 for each in (xs, distances))
    patch = source.patch(x - step, distance - step, width, length, step, smooth=True)
    along, across = np.array(np.gradient(patch.surface, step))[:, 1:-1, 1:-1]
    facing = (0.7 + 0.5 * across - 0.5 * along) / np.sqrt(1.0 + across**2 + along**2)
    linear = source.paint(patch, x, distance, step)[0, ..., :3]
    lit = (linear * (0.35 + 1.6 * facing.clip(0.0))[..., None]).clip(0.0, 1.0)
    file = BytesIO()
    write_png(file, Image.fromarray((255 * lit[::-1] ** (1 / 2.2)).astype(np.uint8)), {})
    return file.getvalue()
