"""Arrays for kernels: scratch on the stack, and a `zeros` and an `empty` that compile at once."""

import math
from collections.abc import Callable
from types import ModuleType
from typing import Any, cast

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray


def _array(context: Any, builder: Any, kind: Any, shape: list[Any], data: Any, owner: Any) -> Any:
    """In C order."""
    made, steps = context.make_array(kind)(context, builder), [_item_size(context, kind)]
    for length in shape[:0:-1]:
        steps.insert(0, builder.mul(steps[0], length))
    data = builder.bitcast(data, made.data.type)
    context.populate_array(
        made, data=data, shape=shape, strides=steps, itemsize=steps[-1], meminfo=owner
    )
    return made._getvalue()


def _item_size(context: Any, kind: Any) -> Any:
    return cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(kind.dtype)))


def on_stack(kind: Any, *shape: int) -> Callable[[], NDArray[Any]]:
    """Gives kernels an `np.empty` of one small shape. Its array must not be returned.

    It costs nothing, and the compiler knows that it overlaps no other array. So loops that use it
    become vector code with no checks, even those that look values up in it.
    """
    if numba.config.DISABLE_JIT:
        return lambda: np.empty(shape, kind)
    array = types.Array(numba.from_dtype(kind), len(shape), "C")

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        data = cgutils.alloca_once(builder, context.get_data_type(array.dtype), math.prod(shape))
        data.align = 32
        return _array(context, builder, array, [*map(cgutils.intp_t, shape)], data, None)

    return cast(Callable[[], NDArray[Any]], intrinsic(lambda _: (array(), allocate)))


def _on_heap(cleared: bool) -> Any:
    def allocate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        array, kinds, lengths = signature.return_type, signature.args[:1], given[:1]
        if isinstance(kinds[0], types.BaseTuple):
            kinds, lengths = kinds[0], cgutils.unpack_tuple(builder, given[0])
        shape = [
            context.cast(builder, *each, types.intp) for each in zip(lengths, kinds, strict=True)
        ]
        size = _item_size(context, array)
        for length in shape:
            size = builder.mul(size, length)
        with builder.if_then(builder.icmp_signed("<", size, size.type(0)), likely=False):
            context.call_conv.return_user_exc(builder, ValueError, ("negative dimensions",))
        owner = context.nrt.meminfo_alloc_aligned(builder, size, 32)
        data = context.nrt.meminfo_data(builder, owner)
        if cleared:
            cgutils.memset(builder, data, size, 0)
        return _array(context, builder, array, shape, data, owner)

    def typed(_: Any, shape: Any, dtype: Any = None) -> Any:
        element = types.float64 if dtype is None else dtype.dtype  # numpy's types, not Python's
        array = types.Array(element, len(shape) if isinstance(shape, types.BaseTuple) else 1, "C")
        return array(shape, dtype or types.none), allocate

    return intrinsic(typed)


# What kernels see as `np`: numba would compile four functions for each kind of array.
NUMPY = ModuleType("numpy")
vars(NUMPY).update(vars(np), zeros=_on_heap(True), empty=_on_heap(False))
