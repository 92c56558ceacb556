"""A window with the best OpenGL there is, made by moderngl-window's glfw backend."""

import logging
import os
import sys
import warnings
from typing import Any

import glfw
import moderngl
import moderngl_window

from flyby.base.errors import MachineError
from flyby.base.interrupts import postponed_interrupts
from flyby.base.size import Size
from flyby.render.gl.context import GL_CURE, GL_VERSIONS
from flyby.viewer.devices import Devices


class NoDisplayError(MachineError):
    """There is no screen to open a window on."""


def connect() -> None:
    """Starts glfw on whichever display there is."""
    # glfw warns of each thing that a platform lacks, such as window positions under Wayland.
    warnings.filterwarnings("ignore", category=glfw.GLFWError)
    named = [os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")]
    if sys.platform == "linux" and not any(named):
        raise NoDisplayError("there is no display.")
    if not glfw.init():
        raise NoDisplayError(f"the display {' or '.join(filter(None, named))} does not answer.")


def _open(size: Size, visible: bool) -> Any:
    backend = moderngl_window.get_local_window_cls("glfw")
    for version in GL_VERSIONS:
        try:
            return backend(
                title="flyby",
                size=size,
                gl_version=divmod(version // 10, 10),
                aspect_ratio=None,
                samples=0,
                visible=visible,
            )
        except Exception as error:  # neither library raises anything more specific
            glfw.terminate()
            cause = error
    raise MachineError(
        f"OpenGL 3.3 or newer is needed, and no window with it would open.\n{GL_CURE}"
    ) from cause


class Window:
    def __init__(self, size: Size, *, visible: bool = True) -> None:
        connect()
        logging.getLogger("moderngl_window").setLevel(logging.ERROR)
        with postponed_interrupts():
            self._window = _open(size, visible)
        self._window.exit_key = self._window.fullscreen_key = None  # the bindings have these
        self._handle = glfw.get_current_context()
        self.ctx: moderngl.Context = self._window.ctx
        self.devices = Devices(self._window, self._pixels_per_point)
        self._title = ""

    @property
    def size(self) -> Size:
        """In pixels, which on a high-density screen are not points. 0x0 when minimised."""
        width, height = glfw.get_framebuffer_size(self._handle)
        return (0, 0) if glfw.get_window_attrib(self._handle, glfw.ICONIFIED) else (width, height)

    @property
    def closing(self) -> bool:
        return bool(self._window.is_closing)

    def show(self, title: str, fullscreen: bool) -> None:
        """Shows what has been drawn, and collects input."""
        self._window.swap_buffers()
        if title != self._title:
            self._title = self._window.title = title
        if fullscreen != self._window.fullscreen and glfw.get_primary_monitor():
            self._window.fullscreen = fullscreen

    def wait(self) -> None:
        """Collects input without drawing, for a window that cannot be seen."""
        glfw.wait_events_timeout(0.1)

    def close(self) -> None:
        self._window.destroy()

    def _pixels_per_point(self) -> float:
        return float(max(self.size[0], 1) / max(glfw.get_window_size(self._handle)[0], 1))


def probe() -> None:
    """Opens a window unseen, prints what came of it, and exits with 1 if it failed."""
    try:
        window = Window((64, 64), visible=False)
    except MachineError as error:
        print(error)
        sys.exit(1)
    print(f"opens, through GLFW {glfw.get_version_string().decode()}")
    window.close()
