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
_STEP, _ROOM = 16, 800.0  # of the survey, and what it leaves for a detour
_TURN, _SHARPEST = math.radians(1.1), 6  # a turn is a whole number of these to each point
_ONWARD = 200.0  # units that a craft goes on before it has turned
_BEAM = 1000
_MOST_STRIDES = 400  # of two points each


class Bearing(NamedTuple):
    """Where a way stands."""

    x: float
    distance: float
    heading: float  # radians right of +distance
    turn: int = 0


def _tolls(source: Source, survey: Survey, flown: Floats) -> Floats:
    """Least where the ground is low, on water, and has something to look at."""
    valley, shunned = 192 // survey.step, 160 // survey.step
    lowest, highest = (around(survey.heights, valley, gather) for gather in (np.min, np.max))
    ground = survey.heights
    above_valley = ground - around(around(lowest, valley, np.min), valley, np.mean)
    dull = (1.0 - (highest - lowest) / (np.percentile(highest - lowest, 80) + 1.0)).clip(0.0)
    stale = np.zeros_like(ground)
    stale[survey.nearest(*flown.T)] = 1.0
    tolls: Floats = 1.6 + above_valley.clip(0.0) / 7.0 - survey.wetness + 4.0 * dull**2
    tolls += 8.0 * around(stale, shunned, np.max)
    tolls += 10.0 * ~charted(source, survey.xs[None], survey.distances[:, None])
    return tolls


def _least_of_four(tolls: Floats) -> Floats:
    """At half the resolution, a narrow gorge must stay open."""
    padded = np.pad(tolls, (0, len(tolls) % 2), "edge")
    least: Floats = padded.reshape(len(padded) // 2, 2, -1, 2).min(axis=(1, 3))
    return least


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
    survey = Survey(source, start.x, start.distance, away.max() + _ROOM / 4, 2 * _STEP)
    here = np.full_like(survey.heights, np.inf)
    x, distance = (_ONWARD * turn(start.heading) for turn in (math.sin, math.cos))
    here[survey.nearest(start.x + x, start.distance + distance)] = 0.0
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
    to_go = _least_to_go(_least_of_four(tolls), arrived) * 2 * _STEP / SPACING

    # Complex numbers hold distance + i x, so that a turn is a product.
    at, heading = np.array([complex(start.distance, start.x)]), np.array([start.heading])
    turn, paid = np.array([start.turn]), np.zeros(1)
    strides, cheapest, length, last, end = [], math.inf, 0, 0, None
    for _ in range(_MOST_STRIDES):
        parent, change = np.repeat(np.arange(len(at)), 5), np.resize(np.arange(-2, 3), 5 * len(at))
        turn = (turn[parent] + change).clip(-_SHARPEST, _SHARPEST)
        half = at[parent] + SPACING * np.exp(1j * (heading[parent] + _TURN * turn))
        heading = heading[parent] + 2 * _TURN * turn
        at = half + SPACING * np.exp(1j * heading)
        row, column = survey.nearest(at.imag, at.real)
        toll = sum(survey.between(tolls, point.imag, point.real) for point in (half, at))
        paid = paid[parent] + toll + 0.04 * turn**2 + 0.25 * change**2
        astray = abs(at - (survey.distances[row] + 1j * survey.xs[column]))  # beyond the survey
        outlook = paid + to_go[row // 2, column // 2] + astray * (astray > _STEP)
        order = np.argsort(outlook)
        # Of tracks that have met, only the cheapest goes on.
        facing = np.rint(heading % math.tau / (6 * _TURN)).astype(int)
        met = ((row * len(tolls) + column) * 64 + facing) * 8 + (turn + _SHARPEST) // 2
        kept = order[np.sort(np.unique(met[order], return_index=True)[1])][:_BEAM]
        at, heading, turn, paid = at[kept], heading[kept], turn[kept], paid[kept]
        strides.append((parent[kept], half[kept], at))
        there = abs(at - complex(goal[1], goal[0])) <= within + SPACING
        if there.any() and paid[there].min() < cheapest:
            last = int(np.where(there, paid, np.inf).argmin())
            cheapest, length = paid[last], len(strides)
            end = at[last], heading[last], turn[last]
        if outlook[kept[0]] >= cheapest - 2.0:  # a longer way may yet be a lower one
            break
    track, (place, way_on, turning) = last, end or (at[0], heading[0], turn[0])
    points = []
    for parents, halves, ends in reversed(strides[: length or None]):
        points += [ends[track], halves[track]]
        track = parents[track]
    way = np.array(points[::-1])
    bearing = Bearing(place.imag, place.real, math.remainder(way_on, math.tau), turning)
    return np.stack([way.imag, way.real], axis=1), bearing
