"""Times the drawing of frames."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import moderngl

_LATE = 3  # frames; by then a query's answer is there, and asking for it does not wait


class DrawTimer:
    """By the GPU's own clock, which no wait for the display fools."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._spare = [ctx.query(time=True) for _ in range(_LATE)]
        self._asked: deque[tuple[moderngl.Query, Callable[[float], None]]] = deque()

    @contextmanager
    def timing(self, report: Callable[[float], None]) -> Iterator[None]:
        """A few frames from now, reports the seconds that the drawing within took."""
        if self._spare:
            query = self._spare.pop()
        else:
            query, earlier = self._asked.popleft()
            earlier(query.elapsed * 1e-9)
        with query:
            yield
        self._asked.append((query, report))


class SoftwareTimer:
    """A software renderer's own clock misses what the processor does before the first draw."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx

    @contextmanager
    def timing(self, report: Callable[[float], None]) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self._ctx.finish()
        report(time.perf_counter() - began)
