"""Finds a calm, low way from one place to another: along valleys and rivers, and over passes.

Each sample of a survey has a toll, and the least toll from there to the goal guides a beam of
gently turning tracks.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from flyby.director.spline import Floats
from flyby.director.survey import Survey, around, charted
from flyby.ground.source import Source

SPACING = 20.0  # units between the points of a way
_STEP, _ROOM = 16, 640.0  # of the survey, and what it leaves for a detour
_TURN, _SHARPEST = math.radians(1.1), 5  # a turn is a whole number of these to each point
_BEAM = 400
_MOST_STRIDES = 400  # of two points each


class Bearing(NamedTuple):
    """Where a way stands."""

    x: float
    distance: float
    heading: float  # radians right of +distance
    turn: int = 0


def _tolls(source: Source, survey: Survey, flown: Floats) -> Floats:
    """Least where the ground is low, beside water, and has something to look at."""
    wing, valley, shunned = (units // survey.step for units in (16, 192, 160))
    lowest, highest = (around(survey.heights, valley, gather) for gather in (np.min, np.max))
    ground = around(survey.heights, wing, np.max)
    above_valley = ground - around(lowest, valley // 3, np.mean)
    dull = (1.0 - (highest - lowest) / (np.percentile(highest - lowest, 80) + 1.0)).clip(0.0)
    beside_water = around(survey.wetness, 1, np.max)
    stale = np.zeros_like(ground)
    stale[survey.nearest(*flown.T)] = 1.0
    tolls: Floats = 1.0 + above_valley.clip(0.0) / 22.0 - 0.6 * beside_water + 3.0 * dull**2
    tolls += 2.0 * around(stale, shunned, np.max)
    tolls += 4.0 * ~charted(source, survey.xs[None], survey.distances[:, None])
    return tolls


def _least_to_go(tolls: Floats, arrived: Floats) -> Floats:
    """The least toll from each sample to where `arrived` is 0, in tolls times samples."""
    least = np.pad(arrived, 1, constant_values=np.inf)
    inner, side = least[1:-1, 1:-1], len(tolls)
    moves = [
        (least[j : j + side, i : i + side], tolls * math.hypot(i - 1, j - 1))
        for j, i in product(range(3), repeat=2)
        if (i, j) != (1, 1)
    ]
    while True:
        before = inner.copy()
        for neighbours, toll in moves:
            np.minimum(inner, neighbours + toll, out=inner)
        if (inner == before).all():
            return before


def mean_tolls(source: Source, start: Bearing, goals: Floats, flown: Floats) -> Floats:
    """How poor the way to each goal would be: its toll, over that of a straight and perfect one."""
    away: Floats = np.hypot(*(goals - start[:2]).T)
    survey = Survey(source, start.x, start.distance, away.max() + _ROOM / 4, 3 * _STEP)
    here = np.full_like(survey.heights, np.inf)
    here[survey.nearest(start.x, start.distance)] = 0.0
    least: Floats = _least_to_go(_tolls(source, survey, flown), here)[survey.nearest(*goals.T)]
    return least * survey.step / away


def find_way(
    source: Source, start: Bearing, goal: tuple[float, float], within: float, flown: Floats
) -> tuple[Floats, Bearing]:
    """(points, 2) from beyond `start` to `within` that of the goal, and how it then stands."""
    middle = (start.x + goal[0]) / 2, (start.distance + goal[1]) / 2
    survey = Survey(source, *middle, math.dist(start[:2], goal) / 2 + _ROOM, _STEP)
    tolls = _tolls(source, survey, flown)
    away = np.hypot(survey.xs[None] - goal[0], survey.distances[:, None] - goal[1])
    halved = slice(None, None, 2)
    arrived = np.where(away[halved, halved] <= max(within, 2 * _STEP), 0.0, np.inf)
    to_go = _least_to_go(around(tolls, 1, np.mean)[halved, halved], arrived) * 2 * _STEP / SPACING

    # Complex numbers hold distance + i x, so that a turn is a product.
    at, heading = np.array([complex(start.distance, start.x)]), np.array([start.heading])
    turn, paid = np.array([start.turn]), np.zeros(1)
    strides = []
    for _ in range(_MOST_STRIDES):
        parent, change = np.repeat(np.arange(len(at)), 5), np.resize(np.arange(-2, 3), 5 * len(at))
        turn = (turn[parent] + change).clip(-_SHARPEST, _SHARPEST)
        half = at[parent] + SPACING * np.exp(1j * (heading[parent] + _TURN * turn))
        heading = heading[parent] + 2 * _TURN * turn
        at = half + SPACING * np.exp(1j * heading)
        row, column = survey.nearest(at.imag, at.real)
        toll = tolls[row, column] + tolls[survey.nearest(half.imag, half.real)]
        paid = paid[parent] + toll + 0.05 * turn**2 + 0.3 * change**2
        astray = abs(at - (survey.distances[row] + 1j * survey.xs[column]))  # beyond the survey
        order = np.argsort(paid + to_go[row // 2, column // 2] + astray * (astray > _STEP))
        # Of tracks that have met, only the cheapest goes on.
        met = ((row // 2 * len(tolls) + column // 2) << 16) + np.rint(heading / 0.2).astype(int)
        kept = order[np.sort(np.unique(met[order], return_index=True)[1])][:_BEAM]
        at, heading, turn, paid = at[kept], heading[kept], turn[kept], paid[kept]
        strides.append((parent[kept], half[kept], at))
        there = abs(at - complex(goal[1], goal[0]))[: _BEAM // 8] <= within + SPACING
        if there.any():
            break
    last = track = int(there.argmax())
    points = []
    for parents, halves, ends in reversed(strides):
        points += [ends[track], halves[track]]
        track = parents[track]
    way = np.array(points[::-1])
    end = Bearing(at[last].imag, at[last].real, math.remainder(heading[last], math.tau), turn[last])
    return np.stack([way.imag, way.real], axis=1), end
