"""Compiling kernels with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def jit(function: _Function) -> _Function:
    """Compiles on first use and keeps the result on disk, where some folder is writable.

    No `fastmath`: a seed must give the same ground on every machine. The cache notices changes to
    the defining file only, so after editing a kernel that another file calls, delete `__pycache__`.
    """
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(_Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:
        return cast(_Function, numba.njit(**options)(function))
