"""Times the passes of a frame, for the benchmark."""

import time
from collections import defaultdict

import moderngl


class Stopwatch:
    """Does nothing until started: waiting for the GPU after each pass would slow the frame."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._laps: defaultdict[str, float] | None = None
        self._since = 0.0

    def start(self) -> None:
        self._laps, self._since = defaultdict(float), time.perf_counter()

    def lap(self, name: str) -> None:
        """Books the time since the last lap under a pass's name."""
        if self._laps is not None:
            self._ctx.finish()
            now = time.perf_counter()
            self._laps[name] += now - self._since
            self._since = now

    def stop(self) -> dict[str, float]:
        """Seconds for each pass."""
        laps, self._laps = self._laps, None
        return dict(laps or {})
