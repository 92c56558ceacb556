"""Finds something worth filming near a place: a bend of the gorge, a peak or an island."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from flyby.director.spline import Floats
from flyby.ground.grid import Ints
from flyby.ground.world import World

_STEP = 8  # units between the samples of a survey
_REACH = 2400  # of the survey, to each side: room for a subject, and for a camera beyond it
_NEAR = 1300.0  # a subject is no further than this from the survey's middle
_SUMMIT = 96  # a summit is the highest ground within this distance
_RINGS = np.arange(16.0, 321.0, 16.0)  # radii at which a summit's surroundings are measured
_RIVALS = np.arange(48.0, 721.0, 48.0)  # and at which higher ground would steal the picture
_RIM = 84.0  # how far to each side of the valley a gorge's rim is looked for
_GORGE = 55.0  # how deep it must be there
BEARINGS = np.linspace(0.0, 2 * np.pi, 48, endpoint=False)


@dataclass(frozen=True)
class Subject:
    x: float
    altitude: float  # of the point that must stay in sight
    distance: float
    relief: float  # how far it stands above its foot
    width: float  # from its middle to its foot


class Survey:
    """The ground round a start, coarse enough to try many camera positions on."""

    def __init__(self, world: World, start: float) -> None:
        self.world, self.start = world, start
        self.middle = world.source.focus(start)
        self._corner = [_STEP * round((at - _REACH) / _STEP) for at in self.middle]
        (left, near), side = self._corner, 2 * _REACH // _STEP + 1
        patch = world.source.patch(left, near, side, side, _STEP)
        self._heights, self._wet = patch.surface, patch.water >= patch.ground

    def height(self, x: ArrayLike, distance: ArrayLike) -> Floats:
        """At the nearest sample."""
        heights: Floats = self._heights[self._nearest(x, distance)].astype(float)
        return heights

    def wet(self, x: ArrayLike, distance: ArrayLike) -> NDArray[np.bool_]:
        wet: NDArray[np.bool_] = self._wet[self._nearest(x, distance)]
        return wet

    def _nearest(self, x: ArrayLike, distance: ArrayLike) -> tuple[Ints, Ints]:
        column, row = (
            np.clip(np.rint((np.asarray(at) - corner) / _STEP), 0, len(self._heights) - 1)
            for at, corner in zip((x, distance), self._corner, strict=True)
        )
        return row.astype(int), column.astype(int)

    def summits(self) -> tuple[Floats, Floats]:
        """The `x` and distance of each one that is near. On level ground, every place is one."""
        tops, around = self._heights, _SUMMIT // _STEP
        for _ in range(2):
            padded = np.pad(tops, ((0, 0), (around, around)))
            tops = sliding_window_view(padded, 2 * around + 1, axis=1).max(axis=2).T
        rows, columns = np.nonzero(self._heights == tops)
        x, distance = self._corner[0] + _STEP * 1.0 * columns, self._corner[1] + _STEP * 1.0 * rows
        away = np.hypot(x - self.middle[0], distance - self.middle[1])
        # Dry land first, then the nearest; and not thousands of points of open sea.
        order = np.lexsort((away, self._wet[rows, columns], away > _NEAR))[:400]
        order = order[away[order] <= max(_NEAR, away[order[0]])]
        return x[order], distance[order]


def find_subject(survey: Survey) -> Subject:
    return _bend(survey) or _peak(survey)


def _bend(survey: Survey) -> Subject | None:
    """The sharpest bend, if the valley is a gorge all along."""
    distances = survey.middle[1] + np.arange(-400.0, 401.0, 16.0)
    line = np.array([survey.world.valley(distance) for distance in distances])
    floor, left, right = (survey.height(line + side, distances) for side in (0.0, -_RIM, _RIM))
    depths = np.minimum(left, right) - floor
    if np.percentile(depths, 25) < _GORGE:
        return None
    chord = 6  # samples to either side
    best = chord + int(
        abs(line[: -2 * chord] + line[2 * chord :] - 2 * line[chord:-chord]).argmax()
    )
    depth = float(np.median(depths))
    return Subject(
        line[best], floor[best] + 0.65 * depth, distances[best], 0.65 * depth, 1.5 * _RIM
    )


def _peak(survey: Survey) -> Subject:
    """The summit that stands out most, on all sides, from what is round it."""
    x, distance = survey.summits()

    def rings(radii: Floats) -> tuple[Floats, Floats]:
        across, along = np.outer(radii, np.sin(BEARINGS)), np.outer(radii, np.cos(BEARINGS))
        return x[:, None, None] + across, distance[:, None, None] + along

    tops, around = survey.height(x, distance), survey.height(*rings(_RINGS))
    levels, sea = around.mean(axis=2), survey.wet(*rings(_RINGS)).mean(axis=(1, 2))
    relief = tops - levels.min(axis=1)
    lead = np.minimum(tops - survey.height(*rings(_RIVALS)).max(axis=(1, 2)), 0.5 * relief)
    away = np.hypot(x - survey.middle[0], distance - survey.middle[1]) / _NEAR
    merit = (relief + 1.5 * lead * (1.0 - sea) ** 2) * (1.0 + 4.0 * sea)  # an island stands alone
    best = int((merit / (1.0 + 0.5 * away**2) - away).argmax())
    foot = np.argmax(levels[best] <= tops[best] - 0.75 * relief[best])

    # The survey may have missed a narrow top.
    left, near = int(x[best]) - _STEP, int(distance[best]) - _STEP
    close = survey.world.source.patch(left, near, 2 * _STEP + 1, 2 * _STEP + 1).surface
    row, column = divmod(int(close.argmax()), len(close))
    top = float(close.max())
    return Subject(left + column, top, near + row, relief[best] + top - tops[best], _RINGS[foot])
