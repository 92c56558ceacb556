"""The sun as it stood over a track."""

import math
from datetime import UTC, datetime

import numpy as np

from flyby.base.errors import InputError
from flyby.director.tracks.filters import resample, smooth
from flyby.director.tracks.pace import RATE, Pace
from flyby.director.tracks.track import Track
from flyby.model.hours import Sun

_EVERY = 5  # beats
_BLUR = 0.4  # seconds, in which it makes up for a rest or a night


def check_timed(track: Track) -> None:
    if track.times is None:
        raise InputError(
            "the track has no believable times, so the real sun is not known. Give an hour"
            " instead, such as 15:00."
        )


class RealSun:
    def __init__(self, track: Track, pace: Pace) -> None:
        from astral import Observer
        from astral.sun import zenith_and_azimuth

        check_timed(track)
        trail, self._pace, rows = pace.trail, pace, []
        assert track.times is not None
        assert trail.times is not None
        along = np.append(pace.along[::_EVERY], trail.length)
        # In a gap it is the evening before or the morning after, and never the night between.
        recorded = np.flatnonzero(trail.drawn | np.roll(trail.drawn, 1))
        nearest = np.interp(along, trail.along[recorded], np.arange(len(recorded))).round()
        for time in trail.times[recorded[nearest.astype(int)]].tolist():
            at = min(track.times.searchsorted(time), len(track.times) - 1)
            place = Observer(float(track.latitudes[at]), float(track.longitudes[at]))
            zenith, azimuth = zenith_and_azimuth(place, datetime.fromtimestamp(time, UTC))
            turns = np.radians([azimuth, zenith, time % 86400 / 240 + place.longitude])
            (east, level, sine), (north, up, cosine) = np.sin(turns), np.cos(turns)
            rows.append((east * level, north * level, up, sine, cosine))
        self._rows = smooth(np.array(rows), _BLUR * RATE / _EVERY)
        self._steps = np.arange(len(rows), dtype=float)

    def at(self, seconds: float) -> tuple[float, Sun]:
        """The hour by the local sun, and its angles."""
        row = self._pace.beat(seconds) / _EVERY
        east, north, up, sine, cosine = resample(row, self._steps, self._rows)
        angles = math.atan2(east, north), math.atan2(up, math.hypot(east, north))
        hour = math.degrees(math.atan2(sine, cosine)) / 15 % 24
        return hour, (math.degrees(angles[0]), math.degrees(angles[1]))
