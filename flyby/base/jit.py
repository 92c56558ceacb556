"""Compiling kernels with numba.

This module, `jit_cache` and `jit_tuning` reach into numba, so pyproject.toml caps its version.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from flyby.base.jit_cache import KernelCache, pack, unpack
from flyby.base.jit_tuning import TunedCompiler

_Function = TypeVar("_Function", bound=Callable[..., Any])

_IMPORT = re.compile(rb"^from (flyby[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


class Kernel(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        """No `fastmath`: a seed must give the same ground on every machine."""
        shared = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        super().__init__(function, targetoptions=shared | options, pipeline_class=TunedCompiler)

    def keep(self) -> None:
        with suppress(RuntimeError):  # no folder is writable
            self._cache = KernelCache(self.py_func, _stamp(self.py_func.__module__))

    def load(self) -> bool:
        """Reads what the cache has, compiles nothing, and returns whether it is ready to run."""
        with global_compiler_lock:
            if not self.overloads and isinstance(self._cache, KernelCache):
                for signature in self._cache.signatures():
                    if result := self._cache.load_overload(signature, self.targetctx):
                        self._add(result)
        return bool(self.overloads)

    def packed(self, signature: tuple[Any, ...]) -> bytes:
        """Compiles it for another process to `unpack`. Empty if the cache had it."""
        self.compile(signature)
        result = self.overloads[signature]
        return b"" if self.stats.cache_hits or result.library.has_dynamic_globals else pack(result)

    def unpack(self, packed: bytes) -> None:
        with global_compiler_lock:
            if packed and not self.overloads:
                self._add(unpack(packed, self.targetctx))
        self.load()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Left alone, numba compiles a function again for each constant that is passed to it."""
        return super().get_call_template([*map(numba.types.unliteral, args)], kws)

    def _add(self, result: Any) -> None:
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.add_overload(result)


@cache
def _stamp(module: str) -> str:
    """A digest of a module's source, and of every module of flyby's that it draws on.

    numba would watch only the defining file, though a kernel holds all that it calls.
    """
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and (path := getattr(sys.modules.get(name), "__file__", None)):
            sources[name], imported = _read(path)
            waiting += imported
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()


@cache
def _read(path: str) -> tuple[bytes, list[str]]:
    """A module's source, and the names of flyby's in it that may be modules."""
    source, imported = Path(path).read_bytes(), []
    for parent, names in _IMPORT.findall(source):
        imported += [parent, *(parent + b"." + member for member in re.findall(rb"\w+", names))]
    return source, [name.decode() for name in imported]


def place_in_cache(function: Callable[..., Any]) -> tuple[Path, str] | None:
    """A file for what a function makes, if any folder is writable, and a digest of its source."""
    stamp = _stamp(function.__module__)
    with suppress(RuntimeError):
        return Path(KernelCache(function, stamp).cache_path, f"{function.__name__}.bin"), stamp
    return None


def jit(function: _Function) -> _Function:
    """Compiles on first use and keeps the result on disk, where some folder is writable."""
    if numba.config.DISABLE_JIT:
        return function
    kernel = Kernel(function, nogil=True)
    kernel.keep()
    return cast(_Function, kernel)


def part(function: _Function) -> _Function:
    """A part of kernels. Python must not call it: it has no machine code of its own."""
    if numba.config.DISABLE_JIT:
        return function
    return cast(_Function, Kernel(function, no_cpython_wrapper=True))
