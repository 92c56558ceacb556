"""Compiles kernels in other processes, as numba uses one core and would hold up every thread.

Run as a module, this is such a process: it reads jobs, and answers each with machine code.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types

from flyby.base.compiling import report
from flyby.base.interrupts import postponed_interrupts
from flyby.base.jit import Kernel

_MOST_PROCESSES = 4  # each takes 250 MB, and compiles again the parts that kernels share
_POLL = 0.03  # seconds
_NICENESS = 5


class Job(NamedTuple):
    name: str  # of a kernel, as `module:function`
    arguments: Any  # their types, from `describe`


def describe(kind: Any) -> Any:
    """A numba type as JSON."""
    if isinstance(kind, types.Array):
        return f"{kind.dtype} {kind.ndim} {kind.layout}" + " readonly" * (not kind.mutable)
    if isinstance(kind, types.BaseNamedTuple):
        return {name_of(kind.instance_class): [*map(describe, kind)]}
    return [*map(describe, kind)] if isinstance(kind, types.BaseTuple) else str(kind)


def _described(description: Any) -> Any:
    if isinstance(description, dict):
        ((name, fields),) = description.items()
        return types.BaseTuple.from_types([*map(_described, fields)], resolve_name(name))
    if isinstance(description, list):
        return types.BaseTuple.from_types([*map(_described, description)])
    element, *array = description.split()
    number = numba.from_dtype(np.dtype(element))
    return types.Array(number, int(array[0]), array[1], "readonly" in array) if array else number


def name_of(thing: Any) -> str:
    return f"{thing.__module__}:{thing.__qualname__}"


def _kernel(name: str) -> Kernel | None:
    """None if numba is switched off, or the job has outlived its kernel."""
    with suppress(ImportError, AttributeError):
        if isinstance(kernel := resolve_name(name), Kernel):
            return kernel
    return None


def missing(jobs: Iterable[Job]) -> list[tuple[Job, Kernel]]:
    """Loads the kernels that the cache has, and returns the others."""
    found = ((job, _kernel(job.name)) for job in jobs)
    return [(job, kernel) for job, kernel in found if kernel and not kernel.load()]


def _effort(kernel: Kernel) -> int:
    """The bytecode in a kernel and its parts, with which the time to compile it goes."""
    found = [kernel.py_func]
    for function in found:
        called = map(function.__globals__.get, function.__code__.co_names)
        found += {each.py_func for each in called if isinstance(each, Kernel)}.difference(found)
    return sum(len(function.__code__.co_code) for function in found)


class Compilation:
    """Loads the kernels that the cache has, and sets about the others, a batch after a batch.

    Those that are `spare` come last, and give way to other work.
    Whatever fails here costs only time: a kernel that is not ready compiles when it is called.
    """

    def __init__(self, *batches: Iterable[Job], spare: Iterable[Job] = ()) -> None:
        self._efforts: dict[str, int] = {}  # of the kernels that the cache lacked
        self._waiting: deque[tuple[Job, Kernel]] = deque()
        for batch in (*batches, spare):
            wanted = missing(job for job in batch if job.name not in self._efforts)
            self._efforts |= {job.name: _effort(kernel) for job, kernel in wanted}
            self._waiting += sorted(wanted, key=lambda pair: -self._efforts[pair[0].name])
        self._pending, self._spare = set(self._efforts), {job.name for job, _ in wanted}
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []
        for _ in range(min(os.cpu_count() or 1, _MOST_PROCESSES, len(self._waiting))):
            self._start()

    @property
    def done(self) -> bool:
        return not (self._pending and any(thread.is_alive() for thread in self._threads))

    def has(self, jobs: Iterable[Job]) -> bool:
        return self.done or not any(job.name in self._pending for job in jobs)

    def share(self, jobs: Iterable[Job]) -> float:
        """How much of the work on these is done, from 0 to 1."""
        efforts = {job.name: self._efforts.get(job.name, 0) for job in jobs}
        left = sum(effort for name, effort in efforts.items() if name in self._pending)
        return 1.0 - left / sum(efforts.values()) if left and not self.done else 1.0

    def wait(self, jobs: list[Job]) -> None:
        """A stop signal ends the wait, even where it would be postponed: nothing is lost here."""
        while not self.has(jobs):
            with postponed_interrupts() as stop:
                if stop.pending:
                    raise KeyboardInterrupt
            report(self.share(jobs))
            time.sleep(_POLL)

    def close(self) -> None:
        """Gives up what is not done. What is done stays in the cache."""
        self._waiting.clear()
        for process in self._processes:
            process.kill()
        for thread in self._threads:
            thread.join()

    def _start(self) -> None:
        if not sys.executable or getattr(sys, "frozen", False):
            return
        path = os.pathsep.join(map(str, sys.path))  # so that it finds this very flyby
        with suppress(OSError):
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self._processes.append(process)
            thread = threading.Thread(target=self._feed, args=[process], name="flyby-compile")
            thread.start()
            self._threads.append(thread)

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        # It ends when no job is left, or the process has gone.
        with suppress(IndexError, EOFError, OSError, pickle.UnpicklingError), process:
            while True:
                job, kernel = self._waiting.popleft()
                if job.name in self._spare and sys.platform != "win32":
                    os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
                pickle.dump(tuple(job), process.stdin)
                process.stdin.flush()
                kernel.unpack(pickle.load(process.stdout))
                self._pending.remove(job.name)


def _serve() -> None:
    gc.disable()  # collecting would take a tenth of the time
    sys.modules["scipy.linalg"] = None  # type: ignore[assignment]  # numba would load it for BLAS
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        job, packed = Job(*pickle.load(sys.stdin.buffer)), b""
        with suppress(Exception):  # whoever calls the kernel will see its error
            packed = resolve_name(job.name).packed(tuple(map(_described, job.arguments)))
        pickle.dump(packed, answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        _serve()
    os._exit(0)  # taking numba apart would cost a second
