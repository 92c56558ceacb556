"""Compiling kernels with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from flyby.base.compiling import report

_Function = TypeVar("_Function", bound=Callable[..., Any])

_kernels: set[object] = set()


class _Progress(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._begun: set[object] = set()

    def on_start(self, started: Any) -> None:
        kernel = started.data["dispatcher"]
        if kernel in _kernels:
            report(len(self._begun) / len(_kernels))
            self._begun.add(kernel)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Progress())


def jit(function: _Function) -> _Function:
    """Compiles on first use and keeps the result on disk, where some folder is writable.

    No `fastmath`: a seed must give the same ground on every machine. The cache notices changes to
    the defining file only, so after editing a kernel that another file calls, delete `__pycache__`.
    """
    options = {"nogil": True, "error_model": "numpy"}
    try:
        kernel = numba.njit(cache=True, **options)(function)
    except RuntimeError:
        kernel = numba.njit(**options)(function)
    _kernels.add(kernel)
    return cast(_Function, kernel)
