"""The ground as a 16-bit grey PNG, from black at its lowest to white at its highest."""

from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from flyby.export.swath import Swath, height_range

_WHITE = 2**16 - 1


def write(swath: Swath, path: Path) -> str:
    ground = swath.ground()
    low, high = float(ground.min()), float(ground.max())
    # In place, because the longest heightmap has 50 million samples.
    ground -= low
    ground /= (high - low) or 1.0
    ground *= _WHITE
    greys = np.rint(ground, out=ground).astype(np.uint16)

    info = PngInfo()
    for key, text in {**swath.facts, "height_min": repr(low), "height_max": repr(high)}.items():
        info.add_text(key, text)
    Image.fromarray(greys).save(path, "PNG", pnginfo=info)
    return f"{height_range(low, high)} from black to white"
