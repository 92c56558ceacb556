"""The smooth line through keys that camera paths and recordings share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple, fields
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flyby.base.errors import InputError
from flyby.director.cameras import Cameras
from flyby.model.camera import Camera, check_number
from flyby.model.handling import FPS_RANGE, LONGEST_FLIGHT

Floats = NDArray[np.float64]
_Key = TypeVar("_Key")

CAMERA = tuple(field.name for field in fields(Camera))
PERIODS = {"bank": 360.0, "yaw": 360.0, "hour": 24.0}  # of the figures that come round again


class Path:
    """A cubic line through `values`, a row for each of the rising `times` and a column for each
    of `names`. It never overshoots a key, and angles and hours go the short way round.
    """

    def __init__(self, names: Sequence[str], times: ArrayLike, values: ArrayLike) -> None:
        self._times, self._values = np.asarray(times, float), np.asarray(values, float)
        self._rises = np.diff(self._values, axis=0)
        for column, name in enumerate(names):
            if period := PERIODS.get(name):
                self._rises[:, column] -= period * np.round(self._rises[:, column] / period)
        self._steps = np.diff(self._times)[:, None]
        self._rates = np.zeros_like(self._values)
        if len(self._steps):
            chords = self._rises / self._steps
            coming, going, into, out = chords[:-1], chords[1:], self._steps[:-1], self._steps[1:]
            most = 3.0 * np.minimum(abs(coming), abs(going)) * (coming * going > 0.0)
            self._rates[1:-1] = np.clip((coming * out + going * into) / (into + out), -most, most)
            self._rates[[0, -1]] = chords[[0, -1]]
        # The last key leads nowhere.
        self._rises = np.vstack([self._rises, np.zeros(len(names))])
        self._steps = np.vstack([self._steps, [np.inf]])

    def at(self, seconds: ArrayLike) -> Floats:
        """A row for each time. Before the first key and after the last, the line stands still."""
        key, u = self._place(seconds)
        start, rise = self._values[key], self._rises[key]
        step = np.where(u > 0.0, self._steps[key], 0.0)
        leaving, arriving = self._rates[key] * step, self._rates[self._next(key)] * step
        way = rise * u * u * (3.0 - 2.0 * u) + u * (1.0 - u) * (leaving * (1.0 - u) - arriving * u)
        # Rounding must not leave a camera's range.
        values: Floats = start + np.clip(way, np.minimum(rise, 0.0), np.maximum(rise, 0.0))
        return values

    def rates(self, seconds: ArrayLike) -> Floats:
        """How fast each figure changes: exact at the keys, and blended between them."""
        key, u = self._place(seconds)
        rates: Floats = (1.0 - u) * self._rates[key] + u * self._rates[self._next(key)]
        return rates

    def _place(self, seconds: ArrayLike) -> tuple[NDArray[np.intp], Floats]:
        seconds = np.maximum(seconds, self._times[0])
        key = self._times.searchsorted(seconds, "right") - 1
        return key, (seconds - self._times[key])[..., None] / self._steps[key]

    def _next(self, key: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.minimum(key + 1, len(self._times) - 1)


def in_order(keys: Mapping[float, _Key], kind: type[_Key]) -> list[tuple[float, _Key]]:
    """Checked keys by their times, with the first held from second 0 if it comes later."""
    if not isinstance(keys, Mapping) or not keys:
        raise InputError(
            f"a path needs a dictionary from seconds to one {kind.__name__} or more,"
            f" not {keys!r:.40}."
        )
    timed = {}
    for seconds, key in keys.items():
        if not isinstance(key, kind):
            raise InputError(f"each key of a path must be a {kind.__name__}, not {key!r:.40}.")
        timed[check_number("a key's time in seconds", seconds, 0.0, LONGEST_FLIGHT)] = key
    return sorted({0.0: timed[min(timed)], **timed}.items())


def _on_path(path: Path, frame: int, fps: float) -> Camera:
    return Camera(*path.at(frame / fps))


def camera_path(keys: Mapping[float, Camera], fps: float = 60.0) -> Sequence[Camera]:
    """One camera for each frame of a smooth move through `keys`, which maps seconds to cameras.

    Frame `n` is at second `n / fps`, and the last frame is the last key. Angles turn the short
    way round. The move rests wherever two keys in a row are the same camera.
    """
    times, cameras = zip(*in_order(keys, Camera), strict=True)
    fps = check_number("fps", fps, *FPS_RANGE)
    path = Path(CAMERA, times, [astuple(camera) for camera in cameras])
    return Cameras(partial(_on_path, path), range(math.ceil(times[-1] * fps - 1e-6) + 1), fps)
