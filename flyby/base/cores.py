"""Keeps threads that work side by side on different cores.

With no cores to spare, Linux often wakes a thread on the core of the one that woke it, and leaves
both there while another core stands idle. One frame in eight then takes 1.4 times as long.
"""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    this_core = ctypes.PyDLL(None).sched_getcpu

    def keep_off(core: int, threads: list[int]) -> None:
        """They may run wherever the caller may, but there. `threads` are native ids."""
        with suppress(OSError):
            for thread in threads:
                os.sched_setaffinity(thread, os.sched_getaffinity(0) - {core} or {core})

    def spread_llvmpipe() -> None:
        """Gives each of its threads a core, if there is one for every core.

        They share out a picture's tiles as they go, so one on a busy core just takes fewer.
        """
        with suppress(OSError):
            cores = sorted(os.sched_getaffinity(0))
            tasks = Path("/proc/self/task").iterdir()
            names = {int(task.name): (task / "comm").read_text().strip() for task in tasks}
            places = {f"llvmpipe-{number}": {core} for number, core in enumerate(cores)}
            if places.keys() <= set(names.values()):
                for thread, name in names.items():
                    if name in places:
                        os.sched_setaffinity(thread, places[name])

else:

    def this_core() -> int:
        return 0

    def keep_off(core: int, threads: list[int]) -> None:
        pass

    def spread_llvmpipe() -> None:
        pass
