"""Holds Ctrl-C back until a file can be ended properly, or a library can bear it."""

import errno
import os
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

HANG_UP = getattr(signal, "SIGHUP", None)  # the terminal has closed; Windows has no such signal
STOP_SIGNALS = tuple(filter(None, (signal.SIGINT, signal.SIGTERM, HANG_UP)))


class HeldInterrupts:
    """Within the block, the stop signals set `pending` instead of calling their handlers."""

    def __init__(self) -> None:
        self.pending = 0  # the signal's number
        self._held: dict[signal.Signals, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if callable(signal.getsignal(number)):
                    self._held[number] = signal.signal(number, self._note)
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._held.items():
            signal.signal(number, handler)

    def _note(self, number: int, frame: object) -> None:
        self.pending = number
        forget_closed_terminal()


@contextmanager
def postponed_interrupts() -> Iterator[None]:
    """A stop signal within the block takes effect at its end.

    moderngl's C code calls back into Python as it makes a window's context or links a program. It
    does not check every result, so a KeyboardInterrupt raised in such a call can crash it.
    """
    held = HeldInterrupts()
    try:
        with held:
            yield
    finally:
        if held.pending:
            signal.raise_signal(held.pending)


def forget_closed_terminal() -> None:
    """Once the terminal has gone, printing to it, or down a pipe that it took along, would fail."""
    if any(map(_hung_up, (0, 1, 2))):
        for descriptor in (1, 2):
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                    os.dup2(nowhere.fileno(), descriptor)


def _hung_up(descriptor: int) -> bool:
    try:
        os.get_terminal_size(descriptor)
    except OSError as error:
        return error.errno == errno.EIO
    return False
