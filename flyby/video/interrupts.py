"""Holds Ctrl-C back until a file can be ended properly."""

import signal
import threading
from typing import Self


class HeldInterrupts:
    """Within the block, a signal that would raise KeyboardInterrupt sets `pending` instead."""

    def __init__(self) -> None:
        self.pending = False
        self._held: list[signal.Signals] = []

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(number) is signal.default_int_handler:
                    self._held.append(number)
                    signal.signal(number, self._note)
        return self

    def __exit__(self, *exception: object) -> None:
        for number in self._held:
            signal.signal(number, signal.default_int_handler)

    def _note(self, *signal_and_frame: object) -> None:
        self.pending = True
