"""Where a craft has been, for the map."""

import math

_SPACING = 12.0  # units between the places that are kept
_JUMP = 400.0  # a longer step was not flown
_MOST = 8000  # places in one run, of which the oldest go first
_MOST_RUNS = 16


class Wake:
    def __init__(self) -> None:
        self.runs: list[list[tuple[float, float]]] = []

    def add(self, x: float, distance: float) -> None:
        step = math.dist(self.runs[-1][-1], (x, distance)) if self.runs else math.inf
        if step > _JUMP:
            self.runs = [*self.runs[1 - _MOST_RUNS :], []]
        if step >= _SPACING:
            self.runs[-1].append((x, distance))
            del self.runs[-1][:-_MOST]
