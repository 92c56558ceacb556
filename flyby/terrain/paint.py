"""The ground's colours, from its height and slope. The renderer and the exports share them."""

import math
from functools import lru_cache

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit
from flyby.terrain.kind import Palette
from flyby.terrain.noise import Floats, field, fractal, mix, smoothstep, wave

_COLOURS = (
    "deep", "shallow", "shore", "low", "patches", "high", "snow", "woods", "scree", "rock", "layers"
)  # fmt: skip
_DEEP, _SHALLOW, _SHORE, _LOW, _PATCHES, _HIGH, _SNOW, _WOODS, _SCREE, _ROCK, _LAYERS = range(11)


def linear(colour: str) -> Floats:
    """Linear light from an sRGB "#rrggbb"."""
    srgb = np.array(list(bytes.fromhex(colour[1:]))) / 255.0
    light: Floats = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return light


@lru_cache(maxsize=32)
def _swatches(palette: Palette) -> Floats:
    """Each colour and its grain: positive for layers or ripples, negative for clumps."""
    grains = dict.fromkeys(("low", "patches", "high"), palette.ripples)
    grains |= {"scree": 0.6 * palette.ripples, "woods": -1.0}
    grains |= {"rock": palette.strata, "layers": palette.strata}
    return np.array([[*linear(getattr(palette, name)), grains.get(name, 0.0)] for name in _COLOURS])


@jit
def _cover(paint: Floats, i: int, x: int, swatches: Floats, which: int, share: float) -> None:
    for channel in range(4):
        paint[i, x, channel] += share * (swatches[which, channel] - paint[i, x, channel])


@jit
def _paint(
    rows: Floats, key: int, first_row: int, period: int, swatches: Floats, limits: Floats
) -> Floats:
    shore_height, high_from, snow_from, wooded, cliff_slope, strata = limits
    paint = np.zeros((len(rows) - 2, SAMPLES, 4))
    for i in range(len(paint)):
        row = float(first_row + i)
        broad = fractal(mix(key, 0), row, 12, 3, 0.55, period)
        groves = fractal(mix(key, 1), row, 17, 3, 0.6, period)
        speckle = field(mix(key, 2), row, 230, period)
        for x in range(SAMPLES):
            height = rows[i + 1, x]
            left, right = rows[i + 1, x - 1], rows[i + 1, (x + 1) % SAMPLES]
            slope = 0.5 * math.sqrt((right - left) ** 2 + (rows[i + 2, x] - rows[i, x]) ** 2)
            hollow = left + right + rows[i + 2, x] + rows[i, x] - 4.0 * height
            hollow = min(max(hollow, -1.5), 1.5)
            steep = slope / cliff_slope + 0.04 * speckle[x] - 0.06 * hollow
            level = height * (1.0 + 0.09 * broad[x] + 0.025 * speckle[x])

            _cover(paint, i, x, swatches, _LOW, 1.0)
            _cover(paint, i, x, swatches, _PATCHES, smoothstep(-0.7, 1.4, broad[x]))
            high = smoothstep(0.8 * high_from, 1.2 * high_from + 1.0, level)
            _cover(paint, i, x, swatches, _HIGH, high)
            _cover(paint, i, x, swatches, _SCREE, smoothstep(0.55, 0.85, steep))
            if wooded > 0.0:
                thick = groves[x] + 0.35 * speckle[x] + 4.4 * (wooded - 0.5) - 4.0 * high
                _cover(paint, i, x, swatches, _WOODS, smoothstep(-0.2, 0.2, thick))
            shore = 1.0 - smoothstep(0.7 * shore_height, 1.3 * shore_height + 0.01, level)
            _cover(paint, i, x, swatches, _SHORE, shore)
            bare = smoothstep(0.88, 1.12, steep)
            if bare > 0.0:
                bed = smoothstep(-0.4, 1.3, wave(key, height + 0.7 * broad[x], 4.5, 0))
                # On a sheer face one sample spans several beds, which would alias into stripes.
                bed += (0.35 - bed) * smoothstep(2.5, 6.0, slope)
                _cover(paint, i, x, swatches, _ROCK, bare)
                _cover(paint, i, x, swatches, _LAYERS, bare * bed * (0.3 + 0.6 * strata))
            # Snow lies lower in hollows, and slides off the steepest faces.
            lying = level + 5.0 * hollow - 34.0 * smoothstep(0.9, 1.9, steep)
            _cover(paint, i, x, swatches, _SNOW, smoothstep(snow_from - 3, snow_from + 3, lying))

            mottle = 1.0 + 0.035 * speckle[x] + 0.04 * groves[x]
            for channel in range(3):
                paint[i, x, channel] = min(mottle * paint[i, x, channel], 1.0)
            if height < 0.0:
                _cover(paint, i, x, swatches, _SHALLOW, smoothstep(-0.3, 1.3, -height))
                _cover(paint, i, x, swatches, _DEEP, 1.0 - 1.0 / (1.0 + (height / 3.4) ** 2))
    return paint


def paint_ground(palette: Palette, rows: Floats, key: int, first_row: int, period: int) -> Floats:
    """Linear RGB and grain from `first_row` on. `rows` has one more row at either end."""
    p = palette
    limits = np.array([p.shore_height, p.high_from, p.snow_from, p.wooded, p.cliff_slope, p.strata])
    return _paint(rows, key, first_row, period, _swatches(palette), limits)
