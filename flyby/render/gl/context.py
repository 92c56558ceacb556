"""Gets an OpenGL context that needs no window, or says what to install."""

import os
import sys
from typing import Any

import moderngl

from flyby.base.errors import MachineError

GL_VERSION = 330
GL_CURE = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri. With an old graphics"
    " card, set LIBGL_ALWAYS_SOFTWARE=1."
    if sys.platform == "linux"
    else "Install the latest driver for your graphics card."
)


def open_context() -> moderngl.Context:
    """A new context, made current. EGL comes first on Linux, as only it needs no display."""
    attempts: list[dict[str, Any]] = [{"backend": "egl"}] if sys.platform == "linux" else []
    if not attempts or os.environ.get("DISPLAY"):
        attempts.append({})
    causes = []
    for settings in attempts:
        try:
            return moderngl.create_context(GL_VERSION, standalone=True, **settings)
        except Exception as error:  # glcontext raises nothing more specific
            causes.append(" ".join(str(error).split()))
    raise MachineError(f"OpenGL 3.3 or newer is needed and was not found ({causes[0]}).\n{GL_CURE}")
