"""`flyby.Track`: where someone went."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError, shown
from flyby.director.tracks import cleaning
from flyby.director.tracks.filters import lengths, running
from flyby.director.tracks.gpx import Waypoint, read_gpx
from flyby.ground.grid import Floats

_SHORTEST = 1.0  # metres


@dataclass(frozen=True, eq=False)
class Track:
    """A recorded or planned way, without its stray points, its jitter and its rests.

    The arrays have a value for each point that is left.
    """

    name: str
    latitudes: Floats = field(repr=False)
    longitudes: Floats = field(repr=False)
    heights: Floats | None = field(repr=False)  # metres, as recorded
    times: Floats | None = field(repr=False)  # POSIX seconds, if they are believable
    resumes: NDArray[np.bool_] = field(repr=False)  # true at the first point after a gap
    waypoints: tuple[Waypoint, ...] = field(default=(), repr=False)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Track":
        """Every track of a GPX file, joined in order, or its routes if it has none."""
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"a track is read from a file's path, not from {shown(path)}.")
        recorded = read_gpx(Path(path))
        if not recorded.segments:
            places = np.array([waypoint[1:] for waypoint in recorded.waypoints])
            held = f"only waypoints, at {extent(*places.T)}, and " if len(places) else ""
            raise InputError(f"{path} has {held}no track or route to follow. Export the track.")
        stretches = cleaning.clean(recorded.segments, recorded.planned)
        points = np.concatenate(stretches)
        resumes = np.zeros(len(points), bool)
        resumes[np.cumsum([len(each) for each in stretches])[:-1]] = True
        places = points[:, cleaning.PLACE]
        along = running(lengths(np.diff(places, axis=0)) + 1e-6)
        heights, times = points[:, cleaning.HEIGHT], points[:, cleaning.TIME]
        known = heights[np.isfinite(heights)]
        # Some programs write one height, usually 0, for every point.
        real = 2 * len(known) > len(heights) and np.ptp(known) > 0
        track = cls(
            recorded.name,
            *cleaning.to_degrees(places),
            _filled(along, heights) if real else None,
            np.maximum.accumulate(_filled(along, times)) if np.isfinite(times).any() else None,
            resumes,
            tuple(waypoint for waypoint in recorded.waypoints if waypoint.name),
        )
        if track.distance < _SHORTEST:
            raise InputError(f"the track in {path} goes nowhere: it stays at {track.extent}.")
        return track

    @cached_property
    def walked(self) -> Floats:
        """Metres from the start, on the map and without the gaps."""
        steps = lengths(np.diff(cleaning.to_space(self.latitudes, self.longitudes), axis=0))
        return running(np.where(self.resumes[1:], 0.0, steps))

    @property
    def distance(self) -> float:
        """Metres."""
        return float(self.walked[-1])

    @cached_property
    def climb(self) -> float | None:
        """Metres, from the recorded heights if there are any."""
        if self.heights is None:
            return None
        return float(profile(self.walked, self.heights, self.resumes)[1][-1])

    @property
    def extent(self) -> str:
        return extent(self.latitudes, self.longitudes)


def profile(walked: Floats, heights: Floats, resumes: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Smoothed heights, and the climb so far. Nothing is climbed in a gap."""
    cuts = np.flatnonzero(resumes)
    parts = list(map(cleaning.climb_of, np.split(walked, cuts), np.split(heights, cuts)))
    rises = [np.diff(climbed, prepend=0.0) for _, climbed in parts]
    return np.concatenate([smoothed for smoothed, _ in parts]), np.cumsum(np.concatenate(rises))


def extent(latitudes: Floats, longitudes: Floats) -> str:
    """Such as "46.430°N to 46.436°N, 13.739°E to 13.748°E". It may cross the date line."""

    def span(values: Floats, sides: str) -> str:
        ends = ((end + 180.0) % 360.0 - 180.0 for end in (values.min(), values.max()))
        words = (f"{abs(end):.3f}\N{DEGREE SIGN}{sides[int(end < 0)]}" for end in ends)
        return " to ".join(dict.fromkeys(words))

    east = (longitudes - longitudes[0] + 180.0) % 360.0 - 180.0 + longitudes[0]
    return f"{span(latitudes, 'NS')}, {span(east, 'EW')}"


def _filled(along: Floats, values: Floats) -> Floats:
    known = np.isfinite(values)
    return np.interp(along, along[known], values[known])
