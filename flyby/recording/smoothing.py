"""Steadies a hand-flown take."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from flyby.flight.craft import HULL
from flyby.model.camera import Camera
from flyby.model.moment import Call, Moment, Take
from flyby.model.path import CAMERA
from flyby.recording.format import FIGURES
from flyby.recording.reader import LEAST_CLEARANCE, Recording
from flyby.terrain.noise import spline

_REACH = 1.0  # seconds to either side that are averaged
_OFFSETS = np.linspace(-1.0, 1.0, 161)
_WEIGHTS = np.cos(_OFFSETS * np.pi / 2) ** 2 / np.sum(np.cos(_OFFSETS * np.pi / 2) ** 2)
_LOWS, _HIGHS = np.array([FIGURES[name][:2] for name in CAMERA]).T
_CHECKS = 4  # of the clearance, from each knot to the next
_KNOT = 0.2  # seconds


def smoothed(recording: Recording) -> Take:
    """The same flight with its camera averaged over two seconds, but never across a cut."""
    return _Smoothed(recording)


class _Smoothed:
    """Where the averaged line would touch the ground, it eases back to the line that was flown.

    Lifting it instead would throw the camera out of a canyon whose corner it cuts.
    """

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._need = lru_cache(64)(self._find_need)

    @property
    def duration(self) -> float:
        return self._recording.duration

    def calls(self, start: float, end: float) -> list[Call]:
        return self._recording.calls(start, end)

    def at(self, seconds: float) -> Moment:
        seconds = min(max(seconds, 0.0), self.duration)
        knot, t = divmod(seconds / _KNOT, 1.0)
        needs = [self._need(int(knot) + i) for i in range(-3, 4)]
        # All four knots meet this stretch's need, and a B-spline never dips below its lowest.
        a, b, c, d = (max(needs[i : i + 4]) for i in range(4))
        moment = self._recording.at(seconds)
        camera = _towards(self._average(seconds), moment.shot.camera, spline(a, b, c, d, t))
        floor = moment.shot.world.height(camera.x, camera.distance) + LEAST_CLEARANCE
        camera = replace(camera, altitude=max(camera.altitude, floor))
        return replace(moment, shot=replace(moment.shot, camera=camera))

    def _average(self, seconds: float) -> Camera:
        poses = self._recording.poses
        first, last = poses.stretch(poses.index(seconds))
        start, end = poses.times[first], poses.times[last]
        wanted = min(max(seconds, start), end) + _OFFSETS * min(_REACH, end - start)
        edges = np.clip(wanted, start, end)
        near = slice(max(poses.index(edges[0]), first), min(poses.index(edges[-1]) + 1, last) + 1)
        times, means = poses.times[near], []
        for name in CAMERA:
            values = poses.rows[name][near]
            # Mirrored through its ends, a stretch keeps their places and their speeds.
            mirrored = np.interp(2 * edges - wanted, times, values)
            means.append(_WEIGHTS @ (2 * np.interp(edges, times, values) - mirrored))
        return Camera(*np.clip(means, _LOWS, _HIGHS))

    def _find_need(self, knot: int) -> float:
        """The share of the flown line that keeps the camera clear from a knot to the next."""
        need = 0.0
        for check in range(_CHECKS + 1):
            seconds = (knot + check / _CHECKS) * _KNOT
            shot, average = self._recording.at(seconds).shot, self._average(seconds)
            flown, height = shot.camera, shot.world.height
            least = min(HULL, flown.altitude - height(flown.x, flown.distance))
            while need < 1.0:
                camera = _towards(average, flown, need)
                clearance = camera.altitude - height(camera.x, camera.distance)
                if clearance >= least or math.isclose(clearance, least, abs_tol=0.01):
                    break
                need += 0.125
        return need


def _towards(average: Camera, flown: Camera, share: float) -> Camera:
    """The averaged attitude, at a place `share` of the way to the flown one."""
    return replace(
        average,
        x=average.x + share * (flown.x - average.x),
        altitude=average.altitude + share * (flown.altitude - average.altitude),
        distance=average.distance + share * (flown.distance - average.distance),
    )
