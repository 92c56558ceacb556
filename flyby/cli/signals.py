"""Ctrl-C and SIGTERM end any command quietly, wherever they strike."""

import _thread
import signal
import sys
import threading
from typing import Any

INTERRUPTED = 130  # the exit status


class Interruption:
    """Raises KeyboardInterrupt for both signals, and remembers that it has.

    A library that is being imported may turn that into an error of its own, and a finaliser or a
    callback from C swallows it.
    """

    def __init__(self) -> None:
        self.happened = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._raise)
        self._report, sys.unraisablehook = sys.unraisablehook, self._on_swallowed

    def _raise(self, *_: object) -> None:
        self.happened = True
        raise KeyboardInterrupt

    def _on_swallowed(self, unraisable: Any) -> None:
        if unraisable.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, _thread.interrupt_main).start()
        elif not self.happened:
            self._report(unraisable)
