"""Gets an OpenGL context that needs no window, or says what to install."""

import os
import sys
from itertools import product
from typing import Any

import moderngl

from flyby.base.errors import MachineError

# The best first: some drivers give exactly what is asked for. flyby needs only the last.
GL_VERSIONS = (460, 430, 410, 330)
GL_CURE = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri. With an old graphics"
    " card, set LIBGL_ALWAYS_SOFTWARE=1."
    if sys.platform == "linux"
    else "Install the latest driver for your graphics card."
)
_MOST_DEVICES = 16
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")

_first_user: list[int] = []  # the process in which a context was first opened


def has_gpu(ctx: moderngl.Context) -> bool:
    return not any(name in ctx.info["GL_RENDERER"].casefold() for name in _SOFTWARE)


def refuse_if_forked() -> None:
    """A driver's threads do not survive a fork, so drawing in the child would wait for ever."""
    if _first_user and _first_user[0] != os.getpid():
        raise MachineError(
            "a process that was forked after a Renderer had been used cannot draw. Start it with"
            ' multiprocessing.get_context("spawn").'
        )


def open_context() -> moderngl.Context:
    """A new context, made current. EGL comes first on Linux, as only it needs no display."""
    refuse_if_forked()
    _first_user[:] = [os.getpid()]
    attempts: list[dict[str, Any]] = []
    if sys.platform == "linux":
        # An EGL device ignores LIBGL_ALWAYS_SOFTWARE, but Mesa lists its software renderer last.
        software = os.environ.get("LIBGL_ALWAYS_SOFTWARE", "0") not in ("", "0", "false")
        devices = reversed(range(_MOST_DEVICES)) if software else range(_MOST_DEVICES)
        attempts += [{"backend": "egl", "device_index": device} for device in devices]
    if not attempts or os.environ.get("DISPLAY"):
        attempts.append({})
    causes = {}
    for settings, version in product(attempts, GL_VERSIONS):
        try:
            return moderngl.create_context(version, standalone=True, **settings)
        except Exception as error:  # glcontext raises nothing more specific
            causes[settings.get("device_index", _MOST_DEVICES)] = " ".join(str(error).split())
    cause = causes[min(causes)]
    raise MachineError(f"OpenGL 3.3 or newer is needed and was not found ({cause}).\n{GL_CURE}")
