"""Steadies a hand-flown take."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from flyby.director.path import CAMERA
from flyby.director.spline import PERIODS, Floats
from flyby.flight.craft import HULL
from flyby.model.camera import Camera
from flyby.model.moment import Call, Moment, Take
from flyby.recording.format import FIGURES
from flyby.recording.reader import LEAST_CLEARANCE, Recording

_REACH = 1.0  # seconds to either side that are averaged
_OFFSETS = np.linspace(-1.0, 1.0, 161)
_WEIGHTS = np.cos(_OFFSETS * np.pi / 2) ** 2 / np.sum(np.cos(_OFFSETS * np.pi / 2) ** 2)
_LOWS, _HIGHS = np.array([FIGURES[name][:2] for name in CAMERA]).T
_TURNS = [column for column, name in enumerate(CAMERA) if name in PERIODS]
_KNOT = 0.1  # seconds between looks at the ground
_EASE = 6  # knots over which a correction fades in and out, to either side
_HOP = 4.0  # the camera lifts itself over this much ground, and goes round anything higher
_MOST_CHECKS = 64  # of the ground, from one knot to the next


def smoothed(recording: Recording) -> Take:
    """The same flight with its camera averaged over two seconds, but never across a cut."""
    return _Smoothed(recording)


class _Smoothed:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._stretch = lru_cache(4)(lambda first, last: _Stretch(recording, first, last))

    @property
    def duration(self) -> float:
        return self._recording.duration

    def calls(self, start: float, end: float) -> list[Call]:
        return self._recording.calls(start, end)

    def at(self, seconds: float) -> Moment:
        moment, poses = self._recording.at(seconds), self._recording.poses
        camera = self._stretch(*poses.stretch(poses.index(seconds))).camera(seconds)
        floor = moment.shot.world.height(camera.x, camera.distance) + LEAST_CLEARANCE
        camera = replace(camera, altitude=max(camera.altitude, floor))
        return replace(moment, shot=replace(moment.shot, camera=camera), underground=False)


class _Stretch:
    """The averaged line from one cut to the next, moved clear of the ground.

    Where it would cut through a wall it swings aside, towards the line that was flown, since
    lifting it would throw the camera out of a canyon. It is lifted over whatever is left. Both
    corrections are eased, so neither brings back the shake of the hand or of the ground.
    """

    def __init__(self, recording: Recording, first: int, last: int) -> None:
        self._recording, self._first, self._last = recording, first, last
        self._start, self._end = recording.poses.times[[first, last]]
        self._aside = lru_cache(128)(self._find_aside)
        self._lift = lru_cache(128)(self._find_lift)
        self._swung = lru_cache(128)(self._find_swung)

    def camera(self, seconds: float) -> Camera:
        seconds = self._within(seconds)
        figures = self._average(seconds)
        figures[:3] += _eased(self._aside, seconds) + _eased(self._lift, seconds)
        return Camera(*np.clip(figures, _LOWS, _HIGHS))

    def _within(self, seconds: float) -> float:
        return float(min(max(seconds, self._start), self._end))

    def _average(self, seconds: float) -> Floats:
        poses = self._recording.poses
        wanted = seconds + _OFFSETS * min(_REACH, self._end - self._start)
        edges = np.clip(wanted, self._start, self._end)
        first, last = (min(poses.index(edge), self._last) for edge in edges[[0, -1]])
        flown = poses.path(first, last + 1, self._first)
        both = flown.at([edges, 2 * edges - wanted])[..., : len(CAMERA)]
        # Both lie on one line, along which an angle must not jump by a whole turn.
        order = np.argsort([edges, 2 * edges - wanted], axis=None)
        line = both.reshape(-1, len(CAMERA))
        line[order[:, None], _TURNS] = np.unwrap(line[order][:, _TURNS], period=360.0, axis=0)
        at_edges, mirrored = line.reshape(both.shape)
        # Mirrored through its ends, a stretch keeps their places and their speeds.
        mean: Floats = _WEIGHTS @ (2 * at_edges - mirrored)
        return mean

    def _find_aside(self, knot: int) -> Floats:
        """The least move towards the flown line that leaves only a hop over the ground."""
        seconds = self._within(knot * _KNOT)
        shot, (x, altitude, distance) = self._recording.at(seconds).shot, self._average(seconds)[:3]
        way = np.array([shot.camera.x - x, 0.0, shot.camera.distance - distance])
        shares = np.linspace(0.0, 1.0, 9)
        ground = shot.world.height(x + shares * way[0], distance + shares * way[2])
        lifts = np.maximum(ground + HULL - altitude, _HOP)
        aside: Floats = way * shares[(lifts + 0.5 * shares * np.linalg.norm(way)).argmin()]
        return aside

    def _find_swung(self, knot: int) -> Floats:
        seconds = self._within(knot * _KNOT)
        return self._average(seconds)[:3] + _eased(self._aside, seconds)

    def _find_lift(self, knot: int) -> Floats:
        """What clears the ground from this knot to the next."""
        here, there = self._swung(knot), self._swung(knot + 1)
        checks = min(math.ceil(math.dist(here, there)), _MOST_CHECKS)
        x, altitude, distance = np.linspace(here, there, checks + 2).T
        world = self._recording.at(self._within(knot * _KNOT)).shot.world
        lift = float((world.height(x, distance) + HULL - altitude).max())
        return np.array([0.0, max(lift, 0.0), 0.0])


def _eased(need: Callable[[int], Floats], seconds: float) -> Floats:
    """A smooth line that is, along each axis, at least as far from 0 as each knot needs."""
    knot, t = divmod(seconds / _KNOT, 1.0)
    needs = np.array([need(int(knot) + i) for i in range(1 - 2 * _EASE, 2 * _EASE + 1)])
    # Each of these holds this knot's need and the next one's, so their mean does too.
    held = np.lib.stride_tricks.sliding_window_view(needs, 2 * _EASE + 1, axis=0)
    most = held.max(axis=2, initial=0.0) + held.min(axis=2, initial=0.0)
    weights = np.cos((np.arange(1 - _EASE, _EASE + 1) - t) / _EASE * np.pi / 2) ** 2
    line: Floats = weights @ most / weights.sum()
    return line
