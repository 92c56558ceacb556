"""Which tile each slot of the rings holds."""

import numpy as np

from flyby.base.jit import jit
from flyby.ground.grid import Ints

_NOTHING = np.iinfo(np.int64).min


@jit
def not_held(held: Ints, tiles: Ints) -> Ints:
    """Empties their slots."""
    missing, count, last = np.empty((len(tiles), 3), np.int64), 0, held.shape[1] - 1
    for n in range(len(tiles)):
        level, column, row = tiles[n, 0], tiles[n, 1], tiles[n, 2]
        j, i = row & last, column & last
        if held[level, j, i, 0] != column or held[level, j, i, 1] != row:
            held[level, j, i, 0] = _NOTHING
            missing[count, 0], missing[count, 1], missing[count, 2] = level, column, row
            count += 1
    return missing[:count]


class Contents:
    """Tiles are rows of level, column and row. A ring is so many of them `across`."""

    def __init__(self, levels: int, across: int) -> None:
        self._held = np.full((levels, across, across, 2), _NOTHING)

    def lacks(self, tiles: Ints) -> Ints:
        """Until `holds`, their slots count as empty, in case of an interrupt."""
        return not_held(self._held, tiles)

    def holds(self, tiles: Ints) -> None:
        self._held[self._slots(tiles)] = tiles[:, 1:]

    def drop(self, tiles: Ints) -> None:
        self._held[self._slots(tiles)] = _NOTHING

    def keep_only(self, tiles: Ints) -> None:
        kept = self._held[self._slots(tiles)]
        self.clear()
        self._held[self._slots(tiles)] = kept

    def clear(self) -> None:
        self._held.fill(_NOTHING)

    def _slots(self, tiles: Ints) -> tuple[Ints, Ints, Ints]:
        places = tiles & self._held.shape[1] - 1
        return tiles[:, 0], places[:, 2], places[:, 1]
