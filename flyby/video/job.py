"""What passes between the drawing of a film and the writer of its file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyby.base.size import Size
from flyby.model.moment import Moment

SOUND_RATE = 48_000  # Hz; Opus has no 44,100


@dataclass(frozen=True)
class Job:
    path: Path
    size: Size
    quality: str
    fps: float
    hud: bool
    sound: bool
    instead: Callable[[], Path | None] = lambda: None  # as `replacing` takes it


@dataclass(frozen=True)
class Drawn:
    """One frame."""

    moment: Moment
    picture: NDArray[Any]  # (height, width, 3), top row first: uint8, or float32 if linear
    sound: NDArray[np.int16] | None  # mono, for as long as the frame shows
    depth: NDArray[np.float32] | None = None  # (height, width), with a linear picture


# Takes one frame or more. If it or its frames raise, an earlier file of that name is kept.
Writer = Callable[[Job, Iterable[Drawn]], None]
