"""Compiling kernels with numba."""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding
from numba.core import event
from numba.core.runtime import rtsys
from numba.core.types.misc import unliteral

from flyby.base.compiling import report

_Function = TypeVar("_Function", bound=Callable[..., Any])

_IMPORT = re.compile(rb"^from (flyby[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

_kernels: set[object] = set()


def _interleave(count: int) -> None:
    """How many vectors LLVM unrolls a loop by; 0 leaves it the choice, for other people's code.

    Its choice suits long loops. Ours are short, and would end in a long tail of single steps.
    """
    binding.set_option("flyby", f"-force-vector-interleave={count}")


class _Progress(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._begun: set[object] = set()
        self._open = 0

    def on_start(self, started: Any) -> None:
        kernel = started.data["dispatcher"]
        if kernel in _kernels:
            report(len(self._begun) / len(_kernels))
            self._begun.add(kernel)
            self._open += 1
            _interleave(1)

    def on_end(self, ended: Any) -> None:
        if ended.data["dispatcher"] in _kernels:
            self._open -= 1
            if not self._open:
                _interleave(0)


event.register("numba:compile", _Progress())


@cache
def _stamp(module: str) -> str:
    """A digest of a module's source, and of every module of flyby's that it draws on."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and (path := getattr(sys.modules.get(name), "__file__", None)):
            sources[name] = Path(path).read_bytes()
            for parent, names in _IMPORT.findall(sources[name]):
                members = [parent + b"." + member for member in re.findall(rb"\w+", names)]
                waiting += [each.decode() for each in (parent, *members)]
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()


def _kernel(function: Callable[..., Any], **options: bool) -> Any:
    """No `fastmath`: a seed must give the same ground on every machine."""
    kernel = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if not numba.config.DISABLE_JIT:
        # Left alone, numba compiles a function again for each constant that is passed to it.
        typed = kernel.get_call_template
        kernel.get_call_template = lambda args, kws: typed([*map(unliteral, args)], kws)
        _kernels.add(kernel)
    return kernel


def _load(kept: Any, signature: Any, context: Any) -> Any:
    """numba's own way first imports all that its compiler needs, which is a sixth of a start."""
    rtsys.initialize(context)
    with kept._guard_against_spurious_io_errors():
        return kept._load_overload(signature, context)


def jit(function: _Function) -> _Function:
    """Compiles on first use and keeps the result on disk, where some folder is writable."""
    try:
        kernel = _kernel(function, nogil=True, cache=True)
    except RuntimeError:
        return cast(_Function, _kernel(function, nogil=True))
    if not numba.config.DISABLE_JIT:
        # numba would watch only the defining file, though a kernel holds all that it calls.
        kernel._cache._cache_file._source_stamp = _stamp(function.__module__)
        kernel._cache.load_overload = partial(_load, kernel._cache)
    return cast(_Function, kernel)


def part(function: _Function) -> _Function:
    """A part of kernels. Python must not call it: it has no wrapper, and so compiles sooner."""
    return cast(_Function, _kernel(function, no_cpython_wrapper=True))
