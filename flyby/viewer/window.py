"""A window with the best OpenGL there is, made by moderngl-window's glfw backend."""

import logging
import os
import sys
import time
import warnings
from typing import Any

import glfw
import moderngl
import moderngl_window

from flyby.base.errors import InputError, MachineError
from flyby.base.interrupts import postponed_interrupts
from flyby.base.size import Size
from flyby.render.gl.context import GL_CURE, GL_VERSIONS
from flyby.viewer.input.devices import Devices

_ASK_EVERY = 0.5  # seconds; glfw tells of a new size, but not that a window has been hidden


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


def _monitor(number: int | None) -> Any:
    """They count from 1, the primary. Without a number, that one, or None if there is none."""
    monitors = glfw.get_monitors()
    if number is None:
        return monitors[0] if monitors else None
    if number > len(monitors):
        names = (glfw.get_monitor_name(each).decode(errors="replace") for each in monitors)
        listed = ", ".join(f"{n} ({name})" for n, name in enumerate(names, 1)) or "none"
        raise InputError(f"there is no monitor {number}. This machine has: {listed}.")
    return monitors[number - 1]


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
    def __init__(self, size: Size, *, visible: bool = True, monitor: int | None = None) -> None:
        connect()
        self._monitor = monitor
        _monitor(monitor)  # only a check: opening may restart glfw, which frees its monitors
        logging.getLogger("moderngl_window").setLevel(logging.ERROR)
        with postponed_interrupts():
            self._window = _open(size, visible)
        self._window.exit_key = self._window.fullscreen_key = None  # the bindings have these
        self._handle = glfw.get_current_context()
        self.ctx: moderngl.Context = self._window.ctx
        self.devices = Devices(self._window, self._pixels_per_point)
        self._title, self._pointer = "", True
        self._windowed: tuple[int, ...] | None = None  # its place and size, while it is fullscreen
        self._size, self._known_until = (0, 0), 0.0
        glfw.set_framebuffer_size_callback(self._handle, self._forget_size)
        self._window.iconify_func = self._forget_size
        # Or a screen that is left playing would go blank at a click on another.
        glfw.set_window_attrib(self._handle, glfw.AUTO_ICONIFY, False)
        if monitor:
            left, top, *room = glfw.get_monitor_workarea(_monitor(monitor))
            spare = [max(a - b, 0) // 2 for a, b in zip(room, size, strict=True)]
            glfw.set_window_pos(self._handle, left + spare[0], top + spare[1])

    @property
    def size(self) -> Size:
        """In pixels, which on a high-density screen are not points. 0x0 when it is hidden."""
        if time.monotonic() >= self._known_until:  # each question waits for the display server
            width, height = glfw.get_framebuffer_size(self._handle)
            shown, minimised = (
                glfw.get_window_attrib(self._handle, it) for it in (glfw.VISIBLE, glfw.ICONIFIED)
            )
            self._size = (width, height) if shown and not minimised else (0, 0)
            self._known_until = time.monotonic() + _ASK_EVERY * (min(self._size) > 0)
        return self._size

    @property
    def closing(self) -> bool:
        return bool(self._window.is_closing)

    def show(self, title: str, fullscreen: bool, pointer: bool = True) -> None:
        """Shows what has been drawn, and collects input."""
        self._window.swap_buffers()
        if title != self._title:
            self._title = self._window.title = title
        if fullscreen != (self._windowed is not None):
            self._toggle_fullscreen()
        if pointer != self._pointer:
            self._pointer, mode = pointer, glfw.CURSOR_NORMAL if pointer else glfw.CURSOR_HIDDEN
            glfw.set_input_mode(self._handle, glfw.CURSOR, mode)

    def wait(self) -> None:
        """Collects input without drawing, for a window that cannot be seen."""
        glfw.wait_events_timeout(0.1)

    def close(self) -> None:
        self._window.destroy()

    def _toggle_fullscreen(self) -> None:
        """moderngl-window's own knows only the primary monitor."""
        handle, unplugged = self._handle, (self._monitor or 1) > len(glfw.get_monitors())
        if self._windowed:
            glfw.set_window_monitor(handle, None, *self._windowed, glfw.DONT_CARE)
            self._windowed = None
        elif monitor := _monitor(None if unplugged else self._monitor):
            mode = glfw.get_video_mode(monitor)
            self._windowed = (*glfw.get_window_pos(handle), *glfw.get_window_size(handle))
            glfw.set_window_monitor(handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
        glfw.swap_interval(1)
        self._forget_size()

    def _forget_size(self, *_: object) -> None:
        self._known_until = 0.0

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
