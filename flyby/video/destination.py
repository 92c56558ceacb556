"""Where a film goes. One that is cut short never takes the place of an earlier one."""

import os
import shutil
from itertools import chain, count
from pathlib import Path

from flyby.base.files import replacing
from flyby.video.outputs import frame_path, frames_from, is_numbered


class Destination:
    """A writer is given `written` and `instead`. Numbered frames wait under a spare name."""

    def __init__(self, path: Path) -> None:
        self.finished = False
        self._path, self._spare = path, _spare_name(path)
        self.written = (is_numbered(path) and self._spare) or path

    @property
    def path(self) -> Path:
        """Where the film is in the end."""
        return self.instead() or self._path

    def instead(self) -> Path | None:
        return None if self.finished else self._spare

    def settle(self, frames: int) -> None:
        """Gives the frames that have waited their names."""
        if self.finished and self.written != self._path:
            for number in range(frames):
                with replacing(frame_path(self._path, number)) as scratch:
                    shutil.move(frame_path(self.written, number), scratch)


def _spare_name(path: Path) -> Path | None:
    """A free name beside an earlier film, if there is one."""
    if is_numbered(path):
        if not frames_from(path, 0):
            return None
    elif path.is_file() and path.stat().st_size:
        path = path.resolve() if path.is_symlink() else path
    else:
        return None
    endings = chain([""], (f"-{number}" for number in count(2)))
    names = (path.with_stem(f"{path.stem}-unfinished{ending}") for ending in endings)
    return next(name for name in names if not (os.path.lexists(name) or frames_from(name, 0)))
