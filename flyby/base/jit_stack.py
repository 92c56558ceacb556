"""Scratch arrays on a kernel's stack."""

import math
from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray


def on_stack(kind: Any, *shape: int) -> Callable[[], NDArray[Any]]:
    """Gives kernels an `np.empty` of one small shape. Its array must not be returned.

    It costs nothing, and the compiler knows that it overlaps no other array. So loops that use it
    become vector code with no checks, even those that look values up in it.
    """
    if numba.config.DISABLE_JIT:
        return lambda: np.empty(shape, kind)
    array, size = numba.types.Array(numba.from_dtype(kind), len(shape), "C"), kind().itemsize
    strides = [size * math.prod(shape[axis + 1 :]) for axis in range(len(shape))]

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        made = context.make_array(array)(context, builder)
        data = cgutils.alloca_once(builder, context.get_data_type(array.dtype), math.prod(shape))
        data.align = 32
        lengths, steps = ([*map(cgutils.intp_t, each)] for each in (shape, strides))
        context.populate_array(
            made, data=data, shape=lengths, strides=steps, itemsize=size, meminfo=None
        )
        return made._getvalue()

    return cast(Callable[[], NDArray[Any]], intrinsic(lambda _: (array(), allocate)))
