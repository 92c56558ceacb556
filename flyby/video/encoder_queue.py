"""Carries frames to a writer on another thread, so that encoding overlaps drawing."""

import queue
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import Enum, auto
from typing import TypeVar

_Item = TypeVar("_Item")

_MOST_WAITING = 3
_GLANCE = 0.05  # seconds between looks at whether the writer has died


class _End(Enum):
    FINISHED = auto()
    ABANDONED = auto()


class _AbandonedError(Exception):
    """Raised in the writer, so that it drops its file."""


def write_in_background(items: Iterable[_Item], write: Callable[[Iterable[_Item]], None]) -> None:
    """`write(items)`, with the items made on this thread. A failure of either side ends both."""
    waiting: queue.Queue[_Item | _End] = queue.Queue(_MOST_WAITING)

    def arrivals() -> Iterator[_Item]:
        while not isinstance(item := waiting.get(), _End):
            yield item
        if item is _End.ABANDONED:
            raise _AbandonedError

    def send(item: _Item | _End) -> bool:
        while not writing.done():
            with suppress(queue.Full):
                waiting.put(item, timeout=_GLANCE)
                return True
        return False

    with ThreadPoolExecutor(1, "encoder") as pool:
        writing, end = pool.submit(write, arrivals()), _End.ABANDONED
        try:
            for item in items:
                if not send(item):
                    break
            end = _End.FINISHED
        finally:
            send(end)
        writing.result()
