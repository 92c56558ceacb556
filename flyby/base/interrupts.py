"""Holds Ctrl-C back until a file can be ended properly."""

import signal
import threading
from typing import Any, Self


class HeldInterrupts:
    """Within the block, Ctrl-C and SIGTERM set `pending` instead of calling their handlers."""

    def __init__(self) -> None:
        self.pending = False
        self._held: dict[signal.Signals, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(signal.getsignal(number)):
                    self._held[number] = signal.signal(number, self._note)
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._held.items():
            signal.signal(number, handler)

    def _note(self, *signal_and_frame: object) -> None:
        self.pending = True
