"""A picture's size."""

import operator

from flyby.base.errors import InputError, shown

Size = tuple[int, int]  # width and height in pixels

DEFAULT_SIZE = (1280, 720)
LONGEST_SIDE = 8192


def check_size(size: Size) -> Size:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise InputError(f"a size is two whole numbers, not {shown(size)}.") from None
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise InputError(
            f"bad size {width}x{height}: each side must be 1 to {LONGEST_SIDE} pixels."
        )
    return width, height
