"""A small picture of a world's first ten curves, for a notebook. It needs no OpenGL."""

from io import BytesIO

import numpy as np
from PIL import Image

from flyby.base.constants import CURVES, SAMPLES, SPACING
from flyby.base.png import write_png
from flyby.ground.fractal.land import Land
from flyby.ground.grid import Floats, Heights

_LENGTH = (CURVES - 1) * SPACING + 1
_TILT, _ZOOM = 0.5, 3  # the rise of a row up the picture; pixels to a unit, before it is halved
_SUN_SLOPE = 0.6
_SUNLIGHT, _SKYLIGHT = np.array([2.0, 1.8, 1.45]), np.array([0.34, 0.42, 0.58])
_EARTH, _BASE = (74, 62, 54), 10


def _light(surface: Heights) -> Floats:
    """The sun stands to the left, so each row shades only itself."""
    along, across = np.gradient(surface)
    facing = (_SUN_SLOPE + across) / np.sqrt((1 + across**2 + along**2) * (1 + _SUN_SLOPE**2))
    level = surface + _SUN_SLOPE * np.arange(SAMPLES)
    sunlit = (1.0 - 0.4 * (np.maximum.accumulate(level, axis=1) - level)).clip(0.0)
    light: Floats = _SKYLIGHT + _SUNLIGHT * (sunlit * facing.clip(0.0))[..., None]
    return light


def portrait(land: Land) -> bytes:
    """A PNG of the home lane as a block of ground, seen from above its near edge."""
    rows = land.patch(0, -1, SAMPLES, _LENGTH + 2).ground
    linear = land.colours(rows, 0)[..., :3] * _light(np.maximum(rows, 0.0))[1:-1]
    haze = 0.4 * np.linspace(0.0, 1.0, _LENGTH)[:, None, None] ** 2
    linear = (linear + haze * (_SKYLIGHT - linear)).clip(0.0, 1.0)
    colours = np.full((_LENGTH + 1, SAMPLES, 4), 0, np.uint8)
    colours[:-1, :, :3], colours[:-1, :, 3] = 255 * linear ** (1 / 2.2), 255
    colours[0, :, :3] = _EARTH
    # In each column, a pixel shows the first row that rises as high as it lies.
    rises = _BASE + 0.87 * np.maximum(rows[1:-1], 0.0) + _TILT * np.arange(_LENGTH)[:, None]
    skylines = np.maximum.accumulate(rises)
    levels = np.arange(_ZOOM * skylines.max(), 0.0, -1.0) / _ZOOM
    seen = np.array([skyline.searchsorted(levels) for skyline in skylines.T]).T
    picture = Image.fromarray(colours[seen, np.arange(SAMPLES)])
    file = BytesIO()
    write_png(file, picture.resize((_ZOOM * SAMPLES // 2, len(levels) // 2)), {})
    return file.getvalue()
