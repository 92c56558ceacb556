"""Ctrl-C, SIGTERM and a closed terminal all mean stop, and one handler takes them.

A stop raises KeyboardInterrupt: at once, or else at the end of `postponed_interrupts`. A signal
that is being ignored, as a hang-up is under nohup, stays so.
"""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

INTERRUPTED = 130  # the exit status
# Windows has no SIGHUP.
STOP_SIGNALS = tuple(
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
)
_REPEAT = 0.05  # seconds


@dataclass
class Stop:
    pending: int = 0  # the number of the signal that has asked for it
    postponed: int = 0  # by this many blocks
    repeating: bool = False  # whether the next signal is only `_insist`'s

    def dismiss(self) -> None:
        """For a block whose ordinary end is all that a stop asks for."""
        self.pending = 0


_stop = Stop()


@contextmanager
def interruptible() -> Iterator[None]:
    """Round a whole command: a stop raises KeyboardInterrupt again and again, until it gets out.

    Once is not enough: a finaliser, a callback from C or a library's bare `except` swallows it, and
    a library that is being imported may turn it into an error of its own.
    """
    report, ended = sys.unraisablehook, threading.Event()
    sys.unraisablehook = lambda swallowed: None if _stop.pending else report(swallowed)
    threading.Thread(target=_insist, args=[ended], name="interrupts", daemon=True).start()
    try:
        with _handled():
            try:
                yield
            except Exception as error:
                if _stop.pending:
                    raise KeyboardInterrupt from error
                raise
    finally:
        ended.set()
        sys.unraisablehook = report


@contextmanager
def postponed_interrupts() -> Iterator[Stop]:
    """Within the block a stop is only `pending`, so that a file can be ended properly.

    moderngl needs this too. Its C code calls back into Python as it makes a window's context or
    links a program, and does not check every result, so a KeyboardInterrupt there can crash it.
    """
    if threading.current_thread() is not threading.main_thread():
        yield Stop()  # only the main thread gets signals
        return
    number, earlier = 0, {}
    _stop.postponed += 1
    try:
        with _handled() as earlier:
            try:
                yield _stop
            finally:
                number = _stop.pending
    finally:
        _stop.postponed -= 1
        # A program that uses flyby may have a handler of its own, which still gets its signal.
        handler = earlier.get(number)
        if callable(handler) and handler is not signal.default_int_handler:
            signal.raise_signal(number)
            number = 0
    if number and not _stop.postponed:
        raise KeyboardInterrupt


@contextmanager
def _handled() -> Iterator[dict[int, Any]]:
    """Puts the handler in place, unless it is already. Gives the ones that it stands in for."""
    earlier = {
        number: signal.signal(number, _on_signal)
        for number in STOP_SIGNALS
        if signal.getsignal(number) not in (signal.SIG_IGN, None, _on_signal)
    }
    try:
        yield earlier
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        if earlier:
            _stop.dismiss()


def _on_signal(number: int, frame: object) -> None:
    repeated, _stop.repeating = _stop.repeating, False
    if repeated and not _stop.pending:
        return
    # Only a second Ctrl-C cuts the tidying up short.
    patient = _stop.pending and (repeated or number != signal.SIGINT) and _tidying_up()
    _stop.pending = number
    if not (_stop.postponed or patient):
        raise KeyboardInterrupt


def _insist(ended: threading.Event) -> None:
    while not ended.wait(_REPEAT):
        if (number := _stop.pending) and not _stop.postponed:
            _stop.repeating = True
            _thread.interrupt_main(signal.Signals(number))


def _tidying_up() -> bool:
    """Whether an `except`, a `finally` or the end of a `with` is running for an interrupt."""
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt | GeneratorExit):
        error = error.__context__
    return error is not None
