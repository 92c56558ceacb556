"""A smooth line through keys, for each of several figures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

PERIODS = {"bank": 360.0, "yaw": 360.0, "hour": 24.0}  # of the figures that come round again


def short_rises(names: Sequence[str], rises: Floats) -> Floats:
    """Changes of the figures, a column for each name, with those that come round made short."""
    periods = np.array([PERIODS.get(name, 0.0) for name in names])
    short: Floats = rises - periods * np.round(rises / np.where(periods, periods, 1.0))
    return short


class Spline:
    """A cubic line through `values`, a row for each of the rising `times` and a column for each
    of `names`. It never overshoots a key, and angles and hours go the short way round.
    """

    def __init__(self, names: Sequence[str], times: ArrayLike, values: ArrayLike) -> None:
        self._times, self._values = np.asarray(times, float), np.asarray(values, float)
        self._rises = short_rises(names, np.diff(self._values, axis=0))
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
