"""Lets the program show progress while numba compiles, which only a first launch has to do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_watchers: list[Callable[[float], None]] = []


@contextmanager
def reporting(watcher: Callable[[float], None]) -> Iterator[None]:
    """Within the block, whatever waits for kernels tells `watcher` the share that is done."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def report(share: float) -> None:
    for watcher in _watchers:
        watcher(share)
