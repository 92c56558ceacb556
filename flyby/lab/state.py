"""Everything that a person has set in the lab, apart from any widget."""

import math
from dataclasses import dataclass, field

import numpy as np

from flyby.base.constants import RETRO_WIDTH, SAMPLES
from flyby.base.seeds import Seed
from flyby.ground.grid import Floats
from flyby.lab.design import Design
from flyby.lab.lesson import EROSION, Lesson
from flyby.lab.section import Section, eased
from flyby.model.hours import Sun

NEAREST, FARTHEST = 60.0, 450.0  # the curve's depth in the 1988 view
FOCAL = RETRO_WIDTH - 1.0  # the depth at which a sample is one pixel wide there
LOWEST_SUN = 2.0
FIRST_SUN = (-90.0, 26.0)  # from the side, so that its rays run along the plot


@dataclass
class LabState:
    design: Design
    seed: Seed
    k: int  # the curve's number
    lesson: Lesson = field(default_factory=Lesson)
    craft: float = SAMPLES / 2
    depth: float = FOCAL / 2
    hide_lines: bool = False
    inter_curve: float = 25.0
    pointed: int | None = None  # the sample under the pointer
    sun: Sun = FIRST_SUN
    shadows: bool = True
    open_land: bool = False
    every_key: bool = False  # is shown, and not only the step's own
    _section: Section | None = None

    @property
    def section(self) -> Section:
        old, terrain = self._section, self.design.terrain
        if not old or (old.terrain, old.k) != (terrain, self.k):
            old = self._section = Section(terrain, self.seed, self.k)
        return old

    @property
    def shown_depth(self) -> float:
        """The curve comes in from afar as the step unfolds."""
        return FARTHEST + eased(self.lesson.unfolded) * (self.depth - FARTHEST)

    @property
    def shown_row(self) -> int:
        """The inter-curve moves off from the curve as the step unfolds."""
        return round(eased(self.lesson.unfolded) * self.inter_curve)

    @property
    def curve(self) -> Floats:
        """As far as it has grown."""
        if self.lesson.step is EROSION:
            before, after, _ = self.section.carved
            return before + eased(self.lesson.unfolded) * (after - before)
        curve: Floats = self.section.growing(self.lesson.rounds, self.lesson.relief, 1)[0]
        return curve

    @property
    def extent(self) -> tuple[float, float]:
        """Round heights between which the finished curve and its vertices lie."""
        curve, vertices = self.section.curve(), self.section.vertices()[:, 1]
        if self.lesson.step is EROSION:
            curve = np.append(*self.section.carved[:2])
        vertices = np.append(vertices, self.design.terrain.heights)
        low, high = min(curve.min(), vertices.min(), 0.0), max(curve.max(), vertices.max(), 30.0)
        return 10.0 * math.floor(low / 10), 10.0 * math.ceil(high / 10)
