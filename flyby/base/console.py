"""Messages and progress bars. Nothing here raises, so that no message can cost a result.

Standard error may be a closed pipe, a full disk or a terminal that has gone, and under `pythonw`
there is none. Text that is itself a command's result does not come through here.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, TextIO

_STREAM_FAULTS = (OSError, ValueError, AttributeError)  # broken, closed, or None
_quiet = False


class Fault(str):
    """A notice of something that went wrong, which is shown even when flyby is quiet."""


def set_quiet(quiet: bool) -> None:
    global _quiet
    _quiet = quiet


def report(text: str) -> None:
    """A line on standard output about what was made."""
    if not _quiet:
        _write(sys.stdout, f"{text}\n")


def remark(text: str, end: str = "\n") -> None:
    """A line on standard error."""
    if not _quiet:
        _write(sys.stderr, text + end)


def notice(message: str) -> None:
    """A line on standard error that says who is speaking."""
    if isinstance(message, Fault) or not _quiet:
        bars = sys.modules.get("tqdm")
        with bars.tqdm.external_write_mode(_BARS) if bars else nullcontext():
            _write(sys.stderr, f"flyby: {message}\n")


def error(message: object) -> None:
    notice(Fault(message))


def watched() -> bool:
    """Whether progress is wanted, and standard error is a terminal or a notebook's cell."""
    with suppress(*_STREAM_FAULTS):
        return not _quiet and (sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__)
    return False


def progress(
    steps: Iterable[Any] | None = None, *, shown: bool = True, leave: bool = False, **options: Any
) -> Any:
    """A tqdm bar, which is drawn only if it is `watched`."""
    from tqdm import tqdm

    hidden = not (shown and watched())
    return tqdm(steps, file=_BARS, disable=hidden, leave=leave, dynamic_ncols=True, **options)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Round a whole command, whose streams may be closed from the start or on the way."""
    # Or the first file opened would take a closed stream's number, and a C library's warnings.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    try:
        yield
    finally:
        set_quiet(False)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python would try again as it ends, and make the exit status 120
                os.dup2(spare, stream.fileno())
        os.close(spare)


def _write(stream: TextIO, text: str) -> None:
    with suppress(*_STREAM_FAULTS):
        stream.write(text)
        stream.flush()


class _BarStream:
    """Standard error, as tqdm gets it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)

    def write(self, text: str) -> None:
        _write(sys.stderr, text)

    def flush(self) -> None:
        """Each write has done so."""


_BARS = _BarStream()
