"""The ground as a NumPy array. A swath is written as it grows, so that memory does not."""

import math
from pathlib import Path

from numpy.lib.format import write_array_header_1_0

from flyby.export.area import Area, height_range
from flyby.export.engines import true_size_settings
from flyby.export.formats import Choices, Written
from flyby.export.tile import Tile

_TYPE = "<f4"


def write(area: Area, path: Path, choices: Choices) -> Written:
    low, high = math.inf, -math.inf
    with path.open("wb") as file:
        write_array_header_1_0(file, {"descr": _TYPE, "fortran_order": False, "shape": area.shape})
        for rows in area.runs():
            low, high = min(low, float(rows.min())), max(high, float(rows.max()))
            file.write(rows.astype(_TYPE).tobytes())
    settings = true_size_settings(area, area.step) if isinstance(area, Tile) else {}
    return Written(height_range(low, high), area.facts | settings)
