"""Turns what a receiver recorded into the way that was travelled.

Points are rows of three coordinates in metres from the Earth's centre, so that neither the date
line nor a pole is special, and then the height and the time.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from flyby.director.tracks.filters import lengths, running, smooth, windows
from flyby.ground.grid import Floats

PLACE, HEIGHT, TIME = slice(0, 3), 3, 4
_RADIUS, _SQUASH = 6_378_137.0, 1.0 - 0.00669437999014  # WGS 84: a, and (b / a) squared
_HEIGHTS = (-500.0, 50_000.0)  # metres; beyond them lie only the marks of a missing height
_TIMES = (631_152_000.0, 4_102_444_800.0)  # 1990 to 2100
_FASTEST = 400.0  # metres a second
_ENOUGH = 8  # steps, to tell what is usual
_LONGEST_STRAY = 5  # points
# Seconds before and after a moment, and the metres by which their mean places may differ at rest.
_RESTS = ((30.0, 3.0), (60.0, 7.0), (240.0, 16.0))
_REST_RADIUS = 30.0  # metres
_WIDEST_BLUR, _SPARSE = 15.0, 6.0  # metres


def to_space(latitude: Floats, longitude: Floats) -> Floats:
    north, east = np.radians(latitude), np.radians(longitude)
    across = _RADIUS / np.sqrt(1.0 - (1.0 - _SQUASH) * np.sin(north) ** 2)
    out = across * np.cos(north)
    return np.stack([out * np.cos(east), out * np.sin(east), across * _SQUASH * np.sin(north)], -1)


def to_degrees(places: Floats) -> tuple[Floats, Floats]:
    x, y, z = places.T
    return np.degrees(np.arctan2(z, _SQUASH * np.hypot(x, y))), np.degrees(np.arctan2(y, x))


def clean(segments: list[Floats], planned: bool) -> list[Floats]:
    """The stretches between gaps, from rows of latitude, longitude, height and time."""
    if np.isfinite(starts := [segment[0, 3] for segment in segments]).all():
        segments = [segments[index] for index in np.argsort(starts, kind="stable")]
    given = np.concatenate(segments)
    numbers = np.repeat(np.arange(len(segments)), [len(segment) for segment in segments])
    points = np.column_stack([to_space(given[:, 0], given[:, 1]), given[:, 2:], numbers])
    for column, (low, high) in ((HEIGHT, _HEIGHTS), (TIME, _TIMES)):
        points[~((points[:, column] > low) & (points[:, column] < high)), column] = np.nan
    # A receiver with no fix writes zeros.
    unfixed = ~given[:, :2].any(axis=1)
    if np.median(abs(given[~unfixed, :2]).sum(axis=1) if not unfixed.all() else 0.0) > 1.0:
        points = points[~unfixed]
    if not _believable(points):
        points[:, TIME] = np.nan
    if not planned:
        points = points[~_strays(points)]
    stretches = np.split(points[:, :-1], np.flatnonzero(_gaps(points, planned)) + 1)
    return stretches if planned else [_steadied(_without_rests(each)) for each in stretches]


def _steps(points: Floats) -> Floats:
    return lengths(np.diff(points[:, PLACE], axis=0))


def _believable(points: Floats) -> bool:
    timed = points[np.isfinite(points[:, TIME])]
    if len(timed) < 2:
        return False
    seconds = np.diff(timed[:, TIME])
    onward = (seconds < 0).sum() <= 0.1 * len(seconds) and seconds.sum() > 0
    return bool(onward and np.median(_steps(timed)) < _FASTEST * seconds.mean())


def _usual(steps: Floats, share: float) -> float:
    moves = steps[steps > 0]
    return float(np.quantile(moves, share, method="lower")) if len(moves) else 0.0


def _strays(points: Floats) -> NDArray[np.bool_]:
    """A few points that are reached by a leap, and left by a leap back."""
    steps, strays = _steps(points), np.zeros(len(points), bool)
    if len(steps) < _ENOUGH:
        return strays
    seconds = np.maximum(abs(np.diff(points[:, TIME])), 0.5)
    speeds = steps / seconds
    # Without times, a long step may be a straight road, so it must stand out further.
    rushed = speeds > 5.0 * _usual(speeds, 0.75)
    near = np.median(windows(np.pad(steps, 6, "reflect"), 6)[6:-6], axis=-1)
    leaps = np.where(rushed, steps > np.maximum(4.0 * near, 40.0), False)
    leaps |= steps > np.maximum(6.0 * np.maximum(near, _usual(steps, 0.75)), 200.0)
    leaps |= np.isnan(speeds) & (steps > max(10.0 * _usual(steps, 0.5), 500.0))
    found = np.flatnonzero(leaps).tolist()
    for index, out in enumerate(found):
        for back in found[index + 1 : index + 1 + _LONGEST_STRAY]:
            direct = lengths(points[back + 1, PLACE] - points[out, PLACE])
            if back - out <= _LONGEST_STRAY and direct < 0.5 * min(steps[out], steps[back]):
                strays[out + 1 : back + 1] = not strays[out]
                break
    # The first fixes, and the last, have no way back.
    for leap in found:
        alone = rushed[leap] or steps[leap] > max(25.0 * _usual(steps, 0.9), 500.0)
        if alone and not strays[leap : leap + 2].any():
            if leap < min(_LONGEST_STRAY, len(steps) // 4):
                strays[: leap + 1] = True
            elif len(steps) - leap <= min(_LONGEST_STRAY, len(steps) // 4):
                strays[leap + 1 :] = True
    return strays


def _gaps(points: Floats, planned: bool) -> NDArray[np.bool_]:
    """The steps that were not recorded as they were travelled."""
    steps, seconds = _steps(points), np.diff(points[:, TIME])
    parted = np.diff(points[:, -1]) != 0
    usual = _usual(steps[~parted], 0.5)
    gaps: NDArray[np.bool_] = parted & (steps > np.clip(4.0 * usual, 50.0, 200.0))
    if len(steps) >= _ENOUGH and not planned:
        least = np.where(np.isnan(seconds), 800.0, 300.0)
        gaps |= steps > np.maximum(25.0 * _usual(steps, 0.9), least)
        speed = _usual(steps / np.maximum(seconds, 0.5), 0.5)
        waited = seconds > max(600.0, 10.0 * _usual(seconds, 0.5))
        gaps |= waited & (steps > max(5.0 * usual, 100.0)) & (steps < 0.5 * speed * seconds)
        gaps |= waited & (steps > max(10.0 * _usual(steps, 0.9), 300.0))
    return gaps


def _without_rests(points: Floats) -> Floats:
    """Each rest, in which the receiver wanders about, becomes its arrival and its departure."""
    clock = np.fmax.accumulate(points[:, TIME])
    if not np.isfinite(clock).all():  # only a log of about a point a second can then show a rest
        clock = np.arange(len(points), dtype=float)
    places = points[:, PLACE] - points[0, PLACE]
    sums = np.stack([running(each) for each in (*places.T, lengths(places) ** 2)], axis=1)
    here, change = np.arange(len(points)), np.zeros(len(points) + 1, int)
    for reach, drift in _RESTS:
        first, last = np.searchsorted(clock, (clock - reach, clock + reach + 1e-3))
        before = (sums[here + 1] - sums[first]) / (here + 1 - first)[:, None]
        after = (sums[last] - sums[here]) / (last - here)[:, None]
        whole = (before + after) / 2
        spread = np.sqrt(np.maximum(whole[:, 3] - lengths(whole[:, :3]) ** 2, 0.0))
        still = (lengths((after - before)[:, :3]) < drift) & (spread < _REST_RADIUS)
        still &= np.minimum(here - first, last - 1 - here) >= 3
        # Someone who turns back has the same mean place before and after, but only for a moment.
        for start, end in np.flatnonzero(np.diff(still, prepend=0, append=0)).reshape(-1, 2):
            if clock[end - 1] - clock[start] >= reach / 2:
                middle = np.median(places[start:end], axis=0)
                out = 2.0 * np.median(spread[start:end])
                about = here[first[start] : last[end - 1]]
                inside = about[lengths(places[about] - middle) <= out]
                change[[inside.min(initial=start), inside.max(initial=end - 1) + 1]] += 1, -1
    resting = np.cumsum(change[:-1]) > 0
    points, kept = points.copy(), ~resting
    for start, end in np.flatnonzero(np.diff(resting, prepend=0, append=0)).reshape(-1, 2):
        middle = np.median(points[start:end, :TIME], axis=0)
        if np.quantile(lengths(points[start:end, PLACE] - middle[PLACE]), 0.8) < 2 * _REST_RADIUS:
            points[start:end, :TIME] = middle
            kept[[start, end - 1]] = True
        else:  # a very slow climb
            kept[start:end] = True
    return points[kept]


def _steadied(points: Floats) -> Floats:
    """Blurred by about as much as it jitters. Points that lie far apart stay where they are."""
    if len(points) <= _ENOUGH:
        return points
    places, lag = points[:, PLACE] - points[0, PLACE], min(20, len(points) // 2)
    # Noise undoes each of its bends with the next, as the bends of a path do not.
    bends = np.diff(places, 2, axis=0)
    usual = np.quantile(lengths(bends), 0.9) + 1e-9
    bends *= (usual / lengths(bends).clip(usual))[:, None]
    jitter = math.sqrt(max(-(bends[1:] * bends[:-1]).sum(axis=1).mean(), 0.0) / 8)  # on each axis
    pace = float(np.median(lengths(places[lag:] - places[:-lag]))) / lag
    blur = min(2.0 + 3.0 * jitter, _WIDEST_BLUR) / max(pace, 1e-3)
    # Between points that are far apart, a hairpin looks like noise.
    if (blur := min(blur, 0.6 if pace > _SPARSE else 30.0, lag / 1.5)) < 0.4:
        return points
    steady, shifts = points.copy(), smooth(places, blur, keep_ends=True) - places
    most = min(2.0 + 6.0 * jitter, 4 * _WIDEST_BLUR) if blur > 1.0 else _WIDEST_BLUR / 2
    steady[:, PLACE] += shifts * (most / lengths(shifts).clip(most))[:, None]
    return steady


def climb_of(walked: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """Smoothed heights, and the climb so far, at each point of one stretch.

    A rise counts once it is greater than what is left of the noise.
    """
    if len(heights) > _ENOUGH:
        noise = float(np.median(abs(np.diff(heights, 2)))) / 1.65
        pace = max(walked[-1] - walked[0], 1.0) / len(heights)
        blur = min(min(15.0 + 12.0 * noise, 60.0) / pace, len(heights) / 10, 100.0)
        if blur > 1.0:
            heights = smooth(np.median(windows(heights, 2), axis=-1), blur, keep_ends=True)
        least = 3.0 + min(4.0 * noise / np.sqrt(1.0 + 3.5 * blur), 7.0)
    else:
        least = 0.0
    turns = np.flatnonzero(np.diff(np.diff(heights) > 0)) + 1
    corners, rising = [0], None
    for turn in (*turns.tolist(), len(heights) - 1):
        change = heights[turn] - heights[corners[-1]]
        if rising is not None and (change > 0) == rising:
            corners[-1] = turn
        elif abs(change) > least:
            corners.append(turn)
            rising = change > 0
    climbed = np.zeros(len(heights))
    for low, high in pairwise(corners):
        if heights[high] > heights[low]:
            rise = np.maximum.accumulate(heights[low : high + 1]).clip(None, heights[high])
            climbed[low + 1 : high + 1] = np.diff(rise)
    return heights, np.cumsum(climbed)
