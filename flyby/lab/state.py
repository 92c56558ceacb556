"""Everything that a person has set in the lab, apart from any widget."""

import math
from dataclasses import dataclass, field

from flyby.base.constants import SAMPLES
from flyby.base.seeds import Seed
from flyby.lab.design import Design
from flyby.lab.lesson import Lesson
from flyby.lab.specimen import Specimen, eased
from flyby.model.hours import Sun

NEAREST, FARTHEST = 60.0, 450.0  # the curve's depth in the 1988 view
LOWEST_SUN = 2.0


@dataclass
class State:
    design: Design
    seed: Seed
    k: int  # the curve's number
    lesson: Lesson = field(default_factory=Lesson)
    craft: float = SAMPLES / 2
    depth: float = 170.0
    hide_lines: bool = True
    sun: Sun = (90.0, 26.0)
    shadows: bool = True
    open_land: bool = False
    _specimen: Specimen | None = None

    @property
    def specimen(self) -> Specimen:
        old, terrain = self._specimen, self.design.terrain
        if not old or (old.terrain, old.k) != (terrain, self.k):
            old = self._specimen = Specimen(terrain, self.seed, self.k)
        return old

    @property
    def shown_depth(self) -> float:
        """The curve comes in from afar as the step unfolds."""
        return FARTHEST + eased(self.lesson.unfolded) * (self.depth - FARTHEST)

    @property
    def extent(self) -> tuple[float, float]:
        """Round heights between which the finished curve and its vertices lie."""
        curve, vertices = self.specimen.curve(), self.specimen.vertices()[:, 1]
        low, high = min(curve.min(), vertices.min(), 0.0), max(curve.max(), vertices.max(), 30.0)
        return 10.0 * math.floor(low / 10), 10.0 * math.ceil(high / 10)
