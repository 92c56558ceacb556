"""A camera for each frame of a film, with the rate that they were made for."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import overload

from flyby.base.errors import InputError
from flyby.model.camera import Camera, check_number
from flyby.model.handling import FPS_RANGE, LONGEST_FLIGHT


def frame_count(seconds: float, fps: float) -> int:
    """Frames at 0, 1 / fps and so on that fall before `seconds`."""
    seconds = check_number("seconds", seconds, 0.0, LONGEST_FLIGHT)
    return math.ceil(seconds * check_number("fps", fps, *FPS_RANGE) - 1e-6)


@dataclass(frozen=True)
class Cameras(Sequence[Camera]):
    """Worked out on demand, so that a flight of any length costs no memory.

    Slices, sums and multiples are those of a list, and keep the rate.
    """

    at: Callable[[int, float], Camera]  # for a frame, and the frames a second
    frames: range
    fps: float

    def __len__(self) -> int:
        return len(self.frames)

    @overload
    def __getitem__(self, index: int) -> Camera: ...
    @overload
    def __getitem__(self, index: slice) -> "Cameras": ...
    def __getitem__(self, index: int | slice) -> "Camera | Cameras":
        if isinstance(index, slice):
            return replace(self, frames=self.frames[index])
        return self.at(self.frames[index], self.fps)

    def __add__(self, other: Sequence[Camera]) -> "Cameras":
        return self._joined(self, other) if isinstance(other, Sequence) else NotImplemented

    def __radd__(self, other: Sequence[Camera]) -> "Cameras":
        return self._joined(other, self) if isinstance(other, Sequence) else NotImplemented

    def __mul__(self, times: int) -> "Cameras":
        return Cameras(partial(_repeated, self), range(len(self) * times), self.fps)

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def _joined(self, *sides: Sequence[Camera]) -> "Cameras":
        parts: list[Sequence[Camera]] = []
        for side in sides:
            if not isinstance(side, Cameras):
                parts.append(tuple(side))
            elif side.fps != self.fps:
                raise InputError(
                    f"cameras made for {self.fps:g} and for {side.fps:g} frames a second cannot"
                    " be joined. Make both for one rate."
                )
            elif isinstance(side.at, _Chain) and side.frames == range(side.at.starts[-1]):
                parts += side.at.parts  # so that a sum of thousands does not nest as deep
            else:
                parts.append(side)
        chain = _Chain(parts)
        return Cameras(chain, range(chain.starts[-1]), self.fps)


class _Chain:
    def __init__(self, parts: Sequence[Sequence[Camera]]) -> None:
        self.parts, self.starts = parts, list(accumulate(map(len, parts), initial=0))

    def __call__(self, frame: int, fps: float) -> Camera:
        part = bisect_right(self.starts, frame) - 1
        return self.parts[part][frame - self.starts[part]]


def _repeated(cameras: Cameras, frame: int, fps: float) -> Camera:
    return cameras[frame % len(cameras)]
