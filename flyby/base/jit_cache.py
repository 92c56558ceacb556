"""numba's cache of machine code, made so that no damage to it costs more than time."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps


def pack(result: Any) -> bytes:
    """A compiled kernel, without the annotated source that is slow to write and never read."""
    return bytes(dumps(result._replace(type_annotation=None)._reduce()))


def unpack(packed: bytes, context: Any) -> Any:
    """numba's own way first imports all that its compiler needs, which is a sixth of a start."""
    rtsys.initialize(context)
    return CompileResult._rebuild(context, *pickle.loads(packed))


class _Files(IndexDataCacheFile):  # type: ignore[misc]
    def _load_index(self) -> dict[Any, str]:
        try:
            return dict(super()._load_index())
        except Exception:  # it is damaged, or names a class that has since moved
            return {}


class KernelCache(FunctionCache):  # type: ignore[misc]
    """What was compiled under another `stamp` is not used.

    Each data file is sealed with a digest of its content and of what it was compiled from. The
    index proves neither: it is written first, so after a failed write it points at other code.
    """

    def __init__(self, function: Callable[..., Any], stamp: str) -> None:
        super().__init__(function)
        self._stamp = stamp
        self._cache_file = _Files(self._cache_path, self._impl.filename_base, stamp)

    def signatures(self) -> set[Any]:
        return {key[0] for key in self._cache_file._load_index()}

    def load_overload(self, signature: Any, context: Any) -> Any:
        key = self._index_key(signature, context.codegen())
        with suppress(Exception):  # damaged pickles raise all sorts
            seal, packed = self._cache_file.load(key)
            if seal == self._seal(key, packed):
                return unpack(packed, context)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if self._impl.check_cachable(result):
            key, packed = self._index_key(signature, result.codegen), pack(result)
            with suppress(OSError):
                self._impl.locator.ensure_cache_path()
                self._cache_file.save(key, (self._seal(key, packed), packed))

    def _seal(self, key: Any, packed: bytes) -> bytes:
        origin = repr((self._stamp, numba.__version__, key))
        return hashlib.sha256(origin.encode() + packed).digest()
