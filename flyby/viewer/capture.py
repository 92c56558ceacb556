"""The session's recorder: starts, feeds and stops a recording, and says where it went."""

from collections.abc import Sequence
from pathlib import Path

from flyby.base.console import Fault
from flyby.model.moment import Call, Moment
from flyby.recording.captures import claim_capture
from flyby.recording.writer import Recorder


class Capture:
    def __init__(self) -> None:
        self._recorder: Recorder | None = None
        self._seconds: float | None = None

    @property
    def running(self) -> bool:
        return self._recorder is not None

    def start(self, path: Path | None = None) -> str:
        self._recorder, self._seconds = Recorder(path or claim_capture(".flight")), None
        return f"Recording to {self._recorder.path}"

    def write(self, moment: Moment, calls: Sequence[Call], seconds: float) -> str | None:
        """Adds a frame that came `seconds` after the last. Returns a notice if the disk failed."""
        if self._recorder is None:
            return None
        self._seconds = 0.0 if self._seconds is None else self._seconds + seconds
        self._recorder.write(self._seconds, moment, calls)
        return self.stop() if self._recorder.failure else None

    def stop(self) -> str | None:
        recorder, self._recorder = self._recorder, None
        if recorder is None:
            return None
        recorder.close()
        return Fault(recorder.failure) if recorder.failure else f"Saved {recorder.path}"
