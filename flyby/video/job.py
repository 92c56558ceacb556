"""What passes between the drawing of a film and the writer of its file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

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
    picture: NDArray[np.uint8]  # (height, width, 3), top row first
    sound: NDArray[np.int16] | None  # mono, for as long as the frame shows


# Takes one frame or more. If it or its frames raise, an earlier file of that name is kept.
Writer = Callable[[Job, Iterable[Drawn]], None]
