"""The threads that share a frame's work, and those that grow ground before it is seen."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from flyby.base.cores import keep_off, this_core

_Item = TypeVar("_Item")

CORES = min(os.cpu_count() or 1, 8)


class Workers:
    def __init__(self) -> None:
        self._threads: list[int] = []
        self._team = ThreadPoolExecutor(
            max(CORES - 1, 1),
            "flyby-frame",
            lambda: self._threads.append(threading.get_native_id()),
        )
        self._placed = -1, 0  # the caller's core, and how many threads are kept off it

    def begin(self, work: Callable[..., None], *arguments: object) -> Future[None]:
        """Returns at once. The thread joins in `each` again when it has done."""
        if (placed := (this_core(), len(self._threads))) != self._placed:
            self._placed = placed
            keep_off(placed[0], self._threads)
        return self._team.submit(work, *arguments)

    def each(self, work: Callable[[_Item], object], items: Iterable[_Item]) -> None:
        """Returns when all is done. The caller's thread takes its share."""
        waiting = list(items)[::-1]
        helpers = range(min(CORES, len(waiting)) - 1)
        shares = [self.begin(_drain, work, waiting) for _ in helpers]
        try:
            _drain(work, waiting)
        finally:
            waiting.clear()
            for share in shares:
                if not share.cancel():
                    share.result()

    def release(self) -> None:
        self._team.shutdown()


class Errands:
    """A thread that steps through one errand at a time."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._errand: Iterator[object] | None = None
        self._job: Future[None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._job and not self._job.done())

    @property
    def wanted(self) -> bool:
        return self._errand is not None and threading.main_thread().is_alive()

    def start(self, errand: Iterator[object]) -> None:
        """Gives up the one before."""
        self.check()
        self._errand = errand
        self._job = self._thread.submit(self._run, errand)

    def check(self) -> None:
        """Raises what the last errand raised, if it has ended."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()

    def release(self) -> None:
        self._errand = None
        self._thread.shutdown()

    def _run(self, errand: Iterator[object]) -> None:
        for _ in errand:
            if errand is not self._errand or not self.wanted:
                return


def _drain(work: Callable[[_Item], object], waiting: list[_Item]) -> None:
    while True:
        try:
            item = waiting.pop()
        except IndexError:
            return
        work(item)
