"""The ground as a NumPy array, written as it grows so that memory does not."""

import math
from pathlib import Path

from numpy.lib.format import write_array_header_1_0

from flyby.base.constants import SAMPLES
from flyby.export.swath import Swath, height_range

_TYPE = "<f4"


def write(swath: Swath, path: Path) -> str:
    low, high = math.inf, -math.inf
    with path.open("wb") as file:
        header = {"descr": _TYPE, "fortran_order": False, "shape": (swath.rows, SAMPLES)}
        write_array_header_1_0(file, header)
        for _, distance, count in swath.pieces():
            rows = swath.world.rows(distance, count)
            low, high = min(low, float(rows.min())), max(high, float(rows.max()))
            file.write(rows.astype(_TYPE).tobytes())
    return height_range(low, high)
