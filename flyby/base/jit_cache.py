"""numba's cache of machine code, made so that no damage to it costs more than time."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps


def pack(result: Any) -> bytes:
    """A compiled kernel, without what is slow to write or to load and never read.

    That is its annotated source, and its parts' environments, which only object mode uses.
    """
    library, *fields, _ = result._replace(type_annotation=None)._reduce()
    name, kind, (machine_code, bitcode) = library
    module = result.library._get_module_for_linking()
    members = (*module.functions, *module.global_variables)
    symbols = [member.name for member in members if not member.is_declaration]
    library = name, kind, (machine_code, llvm.parse_assembly("").as_bitcode())
    return bytes(dumps(((library, *fields, ()), symbols, bitcode)))


def unpack(packed: bytes, context: Any) -> Any:
    """numba's own way first imports all that its compiler needs, and parses the kernel's bitcode.

    That is a quarter of a start, and only needed to compile another kernel that calls this one.
    """
    rtsys.initialize(context)
    fields, symbols, bitcode = pickle.loads(packed)
    context.codegen()._engine._defined_symbols.update(symbols)
    result = CompileResult._rebuild(context, *fields)
    result.library._get_module_for_linking = cache(partial(llvm.parse_bitcode, bitcode))
    return result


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
