"""Notices when a terrain file is saved."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flyby.ground.terrains.file import read_terrain
from flyby.ground.terrains.kind import Terrain

INTERVAL = 0.15  # seconds between looks at the disk
PATIENCE = 0.6  # seconds that an editor may leave the file missing or empty while it saves


class _Stamp(NamedTuple):
    """Differs after any save. A missing file has the defaults."""

    size: int = 0
    inode: int = 0
    written: int = 0
    changed: int = 0


class TerrainWatcher:
    """Reports each save of a file from now on, once."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = path, clock
        self._reported = self._seen = self._stamp()
        self._looked_at = self._seen_since = clock()

    def poll(self) -> Terrain | None:
        """The terrain just saved, or None; an InputError if it is broken. Call it every frame."""
        now = self._clock()
        if now - self._looked_at < INTERVAL:
            return None
        self._looked_at = now
        stamp = self._stamp()
        if stamp != self._seen:
            # The editor may still be writing, so wait until two looks agree.
            self._seen, self._seen_since = stamp, now
            return None
        if stamp == self._reported or (not stamp.size and now - self._seen_since < PATIENCE):
            return None
        self._reported = stamp
        return read_terrain(self._path)

    def _stamp(self) -> _Stamp:
        try:
            status = self._path.stat()
        except OSError:
            return _Stamp()
        return _Stamp(status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
