"""The camera's way through keys, which `camera_path` and recordings share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple, fields
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flyby.base.errors import InputError
from flyby.director.cameras import Cameras
from flyby.director.spline import Floats, Spline, short_rises
from flyby.model.camera import Camera, check_number
from flyby.model.handling import FPS_RANGE, LONGEST_FLIGHT

_Key = TypeVar("_Key")

CAMERA = tuple(field.name for field in fields(Camera))
_PLACE, _BANK, _PITCH, _YAW, _AIM = slice(0, 3), 3, 4, 5, slice(4, 6)  # columns

# Degrees. Lines of sight that pass this near each other meet, unless they are as good as parallel.
_MISS, _PARALLEL = 2.0, 0.5
_BERTH = 0.02  # of its way: a camera that passes nearer to the point flies through it
_STEEP = 75.0  # degrees of pitch, beyond which yaw does little but roll the picture
_SETTLING = 0.25  # the share of the way to a key in which two rates of turn are reconciled


class Path(Spline):
    """A spline whose figures begin with CAMERA's.

    Between two keys whose lines of sight meet, the camera keeps that point in the middle.
    """

    def __init__(self, names: Sequence[str], times: ArrayLike, values: ArrayLike) -> None:
        super().__init__(names, times, values)
        self._held, self._points = _meetings(self._values)
        if self._held.any():
            self._corrections = self._reconcile()

    def at(self, seconds: ArrayLike) -> Floats:
        values = super().at(seconds)
        if not self._held.any():
            return values
        key, u = self._place(seconds)
        first, second = self._points[:, key]
        offset = first + (second - first) * u * u * (3.0 - 2.0 * u) - values[..., _PLACE]
        turn = short_rises(CAMERA[_AIM], _aim(offset) - values[..., _AIM])
        turn *= self._held[key][..., None] & (u > 0.0)
        leaving, arriving = self._corrections[:, key]
        values[..., _AIM] += turn + leaving * _settling(u) - arriving * _settling(1.0 - u)
        pitch = values[..., _PITCH] = np.clip(values[..., _PITCH], -90.0, 90.0)
        # Straight over the point, yaw turns half round at once. Bank takes that out again.
        steep = np.clip((abs(pitch) - _STEEP) / (90.0 - _STEEP), 0.0, 1.0)
        values[..., _BANK] += np.sign(pitch) * turn[..., 1] * steep * steep * (3.0 - 2.0 * steep)
        return values

    def _reconcile(self) -> Floats:
        """Gives each key one rate of turn: that of a neighbour which holds a point, or their mean.

        Returns what each step must add for that, as it leaves its key and as it nears the next.
        """
        places, speeds = self._values[:, _PLACE], self._rates[:, _PLACE]
        level = (abs(self._values[:, _PITCH]) < _STEEP)[:, None]
        # For each key, the step that leaves it and the one that arrives.
        held = np.stack([self._held, np.roll(self._held, 1)])[..., None]
        points = np.stack([self._points[0], np.roll(self._points[1], 1, axis=0)])
        own = np.where(held & level, _turning(points - places, -speeds), 0.0)
        holders = (held & level).sum(axis=0)
        plain = self._rates[:, _AIM]
        wanted = np.where(holders, own.sum(axis=0) / np.maximum(holders, 1), plain)
        # A step that holds no point takes as much of that as it can without overshooting.
        chords = (self._rises / self._steps)[:, _AIM]
        free = np.where(self._held[:, None], np.roll(chords, 1, axis=0), chords)
        taken = np.clip(wanted, np.minimum(3.0 * free, 0.0), np.maximum(3.0 * free, 0.0))
        self._rates[:, _AIM] = np.where(holders, taken, plain)
        short = np.where(holders, wanted - np.where(held, own, taken), 0.0)
        steps = np.where(np.isinf(self._steps), 0.0, self._steps)
        return np.stack([short[0] * steps, np.roll(short[1], -1, axis=0) * steps])


def _meetings(keys: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Whether each key's line of sight meets the next one's, and the nearest point on either."""
    pitch, yaw = np.radians(keys[:, _AIM].T)
    a = np.column_stack([np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)])
    onward = np.minimum(np.arange(1, len(keys) + 1), len(keys) - 1)
    places, b = keys[:, _PLACE], a[onward]
    cos, way = np.vecdot(a, b), places[onward] - places
    if not (held := abs(cos) < math.cos(math.radians(_PARALLEL))).any():
        return held, np.empty(0)
    along_a, along_b, sin2 = np.vecdot(way, a), np.vecdot(way, b), np.where(held, 1 - cos**2, 1.0)
    depths = np.stack([along_a - cos * along_b, cos * along_a - along_b]) / sin2
    first, second = depths[0, :, None] * a, way + depths[1, :, None] * b  # from the earlier key
    held &= np.linalg.norm(second - first, axis=1) < math.radians(_MISS) * depths.min(axis=0)
    length = np.maximum(np.linalg.norm(way, axis=1), 1e-9)
    passing = way * np.clip(np.vecdot(first, way) / length**2, 0.0, 1.0)[:, None]
    held &= (length > 1e-6) & (np.linalg.norm(first - passing, axis=1) > _BERTH * length)
    return held, places + np.stack([first, second])


def _aim(offset: Floats) -> Floats:
    """The pitch and yaw that look along it."""
    right, up, ahead = np.moveaxis(offset, -1, 0)
    angles = [np.arctan2(up, np.hypot(right, ahead)), np.arctan2(right, ahead)]
    degrees: Floats = np.degrees(np.stack(angles, axis=-1))
    return degrees


def _turning(offset: Floats, velocity: Floats) -> Floats:
    """How fast `_aim` changes as the offset does."""
    instant = 1e-6  # seconds
    rise = _aim(offset + velocity * instant) - _aim(offset - velocity * instant)
    return short_rises(CAMERA[_AIM], rise) / (2.0 * instant)


def _settling(u: Floats) -> Floats:
    """Leaves 0 with a slope of 1, and is soon back to rest there."""
    bump: Floats = u * np.maximum(1.0 - u / _SETTLING, 0.0) ** 2
    return bump


def round_the_join(names: Sequence[str], keys: Floats) -> Floats | None:
    """For a closed path, a key before its first and one after its last, which make the join smooth.

    Each row is a time and then the figures. Only the first two rows and the last two matter.
    """
    apart = abs(short_rises(names, keys[-1, 1:] - keys[0, 1:])) > 1e-6
    if len(keys) < 3 or apart[: len(CAMERA)].any():
        return None
    beyond = keys[[-2, 1]]
    beyond[:, 0] += np.array([-1.0, 1.0]) * (keys[-1, 0] - keys[0, 0])
    # A figure that does not come back, such as a running clock, goes straight on.
    rises = short_rises(names, keys[[0, -1], 1:] - keys[[1, -2], 1:])
    stretch = abs((beyond[:, 0] - keys[[0, -1], 0]) / (keys[[0, -1], 0] - keys[[1, -2], 0]))
    beyond[:, 1:] = np.where(apart, keys[[0, -1], 1:] + rises * stretch[:, None], beyond[:, 1:])
    return beyond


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


def _on_path(path: Path, end: float, frame: int, fps: float) -> Camera:
    return Camera(*path.at(min(frame / fps, end)))


def camera_path(keys: Mapping[float, Camera], fps: float = 60.0) -> Sequence[Camera]:
    """One camera for each frame of a smooth move through `keys`, which maps seconds to cameras.

    Frame `n` is at second `n / fps`, and the last frame is the last key. Angles turn the short
    way round, and two keys that look at one point keep it in the middle. The move rests wherever
    two keys in a row are the same camera. If the last key is the first, the ends join smoothly.
    """
    rows = np.array([(seconds, *astuple(camera)) for seconds, camera in in_order(keys, Camera)])
    fps, end = check_number("fps", fps, *FPS_RANGE), float(rows[-1, 0])
    if (beyond := round_the_join(CAMERA, rows)) is not None:
        rows = np.vstack([beyond[0], rows, beyond[1]])
    path = Path(CAMERA, rows[:, 0], rows[:, 1:])
    return Cameras(partial(_on_path, path, end), range(math.ceil(end * fps - 1e-6) + 1), fps)
