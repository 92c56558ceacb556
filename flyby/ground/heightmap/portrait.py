"""A small shaded map of a heightmap, for a notebook. It needs no OpenGL."""

import math
from io import BytesIO

from PIL import Image

from flyby.base.png import write_png
from flyby.ground.hillshade import hillshade
from flyby.ground.source import Source

_SIDE = 768  # pixels, at most


def portrait(source: Source) -> bytes:
    """A PNG with north at the top, lit from the north-west."""
    assert source.extent
    left, near, right, far = map(round, source.extent)
    step = math.ceil(max(right - left, far - near, 1) / _SIDE)
    size = (right - left) // step + 1, (far - near) // step + 1
    file = BytesIO()
    write_png(file, Image.fromarray(hillshade(source, left, near, *size, step)), {})
    return file.getvalue()
