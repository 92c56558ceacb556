"""The threads that share a frame's work, and the one that grows ground before it is seen."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")

CORES = min(os.cpu_count() or 1, 8)


class Workers:
    def __init__(self) -> None:
        self._team = ThreadPoolExecutor(max(CORES - 1, 1), "flyby-frame")
        self._scout = ThreadPoolExecutor(1, "flyby-ahead")
        self._errand: Iterator[object] | None = None

    def each(self, work: Callable[[_Item], object], items: Iterable[_Item]) -> None:
        """Returns when all is done. The caller's thread takes its share."""
        waiting = list(items)[::-1]
        helpers = range(min(CORES, len(waiting)) - 1)
        shares = [self._team.submit(_drain, work, waiting) for _ in helpers]
        try:
            _drain(work, waiting)
        finally:
            waiting.clear()
            for share in shares:
                if not share.cancel():
                    share.result()

    def meanwhile(self, errand: Iterator[object]) -> None:
        """Steps through an errand in the background, and gives up the one before."""
        self._errand = errand
        self._scout.submit(self._run, errand)

    def release(self) -> None:
        self._errand = None
        self._scout.shutdown()
        self._team.shutdown()

    def _run(self, errand: Iterator[object]) -> None:
        for _ in errand:
            if errand is not self._errand or not threading.main_thread().is_alive():
                return


def _drain(work: Callable[[_Item], object], waiting: list[_Item]) -> None:
    while True:
        try:
            item = waiting.pop()
        except IndexError:
            return
        work(item)
