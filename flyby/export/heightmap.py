"""The ground as 16-bit greys, in a PNG or bare."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flyby.base import png
from flyby.export.area import Area, bands, height_range
from flyby.export.engines import WHITE, heightmap_settings
from flyby.export.formats import Choices, Written
from flyby.export.tile import Tile


def write_png(area: Area, path: Path, choices: Choices) -> Written:
    greys, written = _greys(area, choices)
    for _ in area.progress([path], "Compressing"):
        png.write_png(path, Image.fromarray(greys), written.facts)
    return written


def write_raw(area: Area, path: Path, choices: Choices) -> Written:
    greys, written = _greys(area, choices)
    path.write_bytes(greys.data)
    return written


def _greys(area: Area, choices: Choices) -> tuple[NDArray[np.uint16], Written]:
    """A tile comes as a map, with its far edge first. A swath starts with its first curve."""
    ground = area.ground()
    lowest, highest = float(ground.min()), float(ground.max())
    low, high = choices.range or (lowest, highest)
    settings = {}
    if isinstance(area, Tile):
        high = high if high > low else low + 1  # no engine takes a scale of 0
        ground, settings = ground[::-1], heightmap_settings(area, low, high)

    greys, clipped = np.empty(area.shape, "<u2"), 0
    for band in bands(*area.shape):
        exact = np.rint((ground[band] - low) / ((high - low) or 1.0) * WHITE)
        clipped += int(np.count_nonzero((exact < 0) | (exact > WHITE)))
        greys[band] = exact.clip(0, WHITE)

    notice = (
        f"{clipped:,} of {greys.size:,} heights lie outside --range and were clipped."
        f" --range {np.floor(lowest):.0f},{np.ceil(highest):.0f} holds them all."
    )
    return greys, Written(
        f"{height_range(low, high)} from black to white",
        area.facts | {"height_min": repr(low), "height_max": repr(high)} | settings,
        notice if clipped else None,
    )
