"""The places at which ground is grown in one go, and how much detail they can hold."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Heights = NDArray[np.float32]

HOME_MARGIN = 4  # samples either side of the home lane from which it takes its slopes


class Grid(NamedTuple):
    """Every `xs` at every `distances`, both rising.

    Values on a grid are indexed [x, row]: most of the work is the same all along a column, which
    lets the compiler do several rows in one instruction.
    """

    xs: Ints
    distances: Ints
    rows: Floats  # the distances within the period
    period: int  # the length in rows after which everything repeats, or 0 for never
    wraps: bool
    blur: float  # the step whose finer features are dropped, or 0 for the exact ground

    def cut(self, first: int, end: int) -> "Grid":
        """Some of the rows."""
        return self._replace(distances=self.distances[first:end], rows=self.rows[first:end])
