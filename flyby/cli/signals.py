"""Ctrl-C, SIGTERM and a closed terminal end any command quietly, wherever they strike."""

import _thread
import signal
import sys
import threading
import time
from typing import Any, Self

from flyby.base.interrupts import HANG_UP, STOP_SIGNALS, forget_closed_terminal

INTERRUPTED = 130  # the exit status
_REPEAT = 0.05  # seconds


class Interruption:
    """Within the block, a stop signal raises KeyboardInterrupt, again and again until it gets out.

    Once is not enough: a finaliser, a callback from C or a library's bare `except` swallows it, and
    a library that is being imported may turn it into an error of its own.
    """

    def __init__(self) -> None:
        self.happened = False
        self._numbers = [
            number
            for number in STOP_SIGNALS
            if number != HANG_UP or signal.getsignal(number) != signal.SIG_IGN  # as under nohup
        ]

    def __enter__(self) -> Self:
        self._report, sys.unraisablehook = sys.unraisablehook, self._on_swallowed
        for number in self._numbers:
            signal.signal(number, self._on_signal)
        return self

    def __exit__(self, *exception: object) -> None:
        # Python's own handler would print a traceback from the middle of shutting down.
        for number in self._numbers:
            signal.signal(number, signal.SIG_DFL)

    def _on_signal(self, number: int, frame: object) -> None:
        forget_closed_terminal()
        if not self.happened:
            self.happened = True
            threading.Thread(target=_insist, daemon=True).start()
        elif number != signal.SIGINT and _tidying_up():
            return  # only a second Ctrl-C cuts that short
        raise KeyboardInterrupt

    def _on_swallowed(self, unraisable: Any) -> None:
        if not self.happened:
            self._report(unraisable)


def _insist() -> None:
    while True:
        time.sleep(_REPEAT)
        _thread.interrupt_main(signal.SIGTERM)  # does nothing once the block has ended


def _tidying_up() -> bool:
    """Whether an `except`, a `finally` or the end of a `with` is running for an interrupt."""
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt | GeneratorExit):
        error = error.__context__
    return error is not None
