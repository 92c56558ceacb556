"""Returns freed memory to the system."""

import ctypes
import sys


def trim_heap() -> None:
    """glibc otherwise keeps the holes that freed textures leave: 100 MB on a long flight."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
