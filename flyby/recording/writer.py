"""Writes a flight as it goes, on a thread of its own, so that no disk can hold the flight up."""

import os
import queue
import stat
import threading
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from flyby.base.errors import InputError
from flyby.base.files import write_error
from flyby.model.moment import Call, Moment
from flyby.recording.format import Table, to_line
from flyby.recording.grounds import Grounds
from flyby.recording.transcript import Transcript

_MOST_WAITING = 5000  # frames: over a minute of a stalled disk
_PATIENCE = 3.0  # seconds that closing waits for the disk
_STALLED = "the disk does not answer"


class Recorder:
    """`path` must be new or empty. If the flight is not all in it, `failure` says why."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.failure: str | None = None
        self.saved = False  # whether a whole frame has reached the file
        self._file = _open_empty(self.path)
        self._transcript = Transcript(Grounds(self.path))
        self._waiting: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._drain, name="recorder", daemon=True)
        self._thread.start()

    def write(self, seconds: float, moment: Moment, calls: Iterable[Call] = ()) -> None:
        """Adds a frame. Never blocks and never raises."""
        if self.failure or self._closed:
            return
        if self._waiting.qsize() >= _MOST_WAITING:
            self._fail(_STALLED)
            return
        try:
            self._send(self._transcript.add(seconds, moment, calls))
        except Exception as error:  # whatever went wrong, the flight matters more
            self._fail(str(error))

    def close(self) -> None:
        """Ends the file, or removes it if it holds no frame."""
        if self._closed:
            return
        self._closed = True
        if not self.failure:
            with suppress(ValueError):  # a last pose that is not finite
                self._send(self._transcript.finish())
        self._waiting.put(None)
        self._thread.join(_PATIENCE)
        if self._thread.is_alive():
            self._fail(_STALLED)
        elif not self.saved:
            self.failure = self.failure or "Nothing was recorded, so there is no file."

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _send(self, lines: list[Table]) -> None:
        if lines:
            self._waiting.put("".join(map(to_line, lines)).encode())

    def _fail(self, cause: str) -> None:
        self.failure = self.failure or f"Recording to {self.path} stopped: {cause}."

    def _drain(self) -> None:
        try:
            with self._file as file:
                # Unbuffered: what the system has been given survives the process being killed.
                while data := self._waiting.get():
                    while data:
                        data = data[file.write(data) :]
                    self.saved = True
        except OSError as error:
            self._fail(error.strerror or str(error))
        with suppress(OSError):
            if not self.saved and self.path.is_file():
                self.path.resolve().unlink()


def _open_empty(path: Path) -> FileIO:
    try:
        file = FileIO(path, "a")
    except OSError as error:
        raise write_error(path, error) from error
    status = os.fstat(file.fileno())
    if stat.S_ISREG(status.st_mode) and status.st_size:
        file.close()
        raise InputError(
            f"{path} already exists, and a recording never overwrites a file."
            " Choose another name, or delete it first."
        )
    return file
