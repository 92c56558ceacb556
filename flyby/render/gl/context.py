"""Gets an OpenGL context that needs no window and disturbs none, or says what to install."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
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

_GL, _EGL = "libGL.so.1", "libEGL.so.1"

_EGL_DRAW, _EGL_READ = 0x3059, 0x305A
# For each way that a system binds a context to a thread: the library, the function that does it,
# and those that tell its present arguments. Of several, the first is the display, which stays.
_BINDINGS: dict[str, list[tuple[str, str, list[tuple[Any, ...]]]]] = {
    "linux": [
        (
            _GL,
            "glXMakeContextCurrent",
            [(f"glXGetCurrent{x}",) for x in ("Display", "Drawable", "ReadDrawable", "Context")],
        ),
        (
            _EGL,
            "eglMakeCurrent",
            [
                ("eglGetCurrentDisplay",),
                *(("eglGetCurrentSurface", which) for which in (_EGL_DRAW, _EGL_READ)),
                ("eglGetCurrentContext",),
            ],
        ),
    ],
    "win32": [("opengl32", "wglMakeCurrent", [("wglGetCurrentDC",), ("wglGetCurrentContext",)])],
    "darwin": [
        (
            "/System/Library/Frameworks/OpenGL.framework/OpenGL",
            "CGLSetCurrentContext",
            [("CGLGetCurrentContext",)],
        )
    ],
}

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
        egl = {"backend": "egl", "libgl": _GL, "libegl": _EGL}  # a search would run ldconfig
        attempts += [egl | {"device_index": device} for device in devices]
    if not attempts or os.environ.get("DISPLAY"):
        attempts.append({})
    # macOS gives its best whatever is asked, and moderngl leaks a context that it finds too old.
    versions = GL_VERSIONS[-1:] if sys.platform == "darwin" else GL_VERSIONS
    causes = {}
    for settings, version in product(attempts, versions):
        try:
            return moderngl.create_context(version, standalone=True, **settings)
        except Exception as error:  # glcontext raises nothing more specific
            causes[settings.get("device_index", _MOST_DEVICES)] = " ".join(str(error).split())
    cause = causes[min(causes)]
    raise MachineError(f"OpenGL 3.3 or newer is needed and was not found ({cause}).\n{GL_CURE}")


@cache
def _bindings() -> list[tuple[Any, list[Any]]]:
    found = []
    for name, setter, getters in _BINDINGS.get(sys.platform, ()):
        with suppress(OSError):  # then no context is of that kind
            loaded = ctypes.CDLL(name)
            bind = getattr(loaded, setter)
            bind.argtypes = [ctypes.c_void_p] * len(getters)
            for getter, *_ in getters:
                getattr(loaded, getter).restype = ctypes.c_void_p
            found.append((bind, [partial(getattr(loaded, get), *args) for get, *args in getters]))
    return found


@cache
def library() -> ctypes.CDLL:
    """The system's OpenGL, for what moderngl lacks. On any system it has all of version 1.1."""
    return ctypes.CDLL(_BINDINGS[sys.platform][0][0])


def _unbind() -> Callable[[], object]:
    """Leaves this thread with no context, and returns what undoes that."""
    for bind, getters in _bindings():
        if getters[-1]():
            current = [get() for get in getters]
            display = current[:-1][:1]
            bind(*display, *[None] * (len(current) - len(display)))
            return partial(bind, *current)
    return lambda: None


@contextmanager
def context_aside() -> Iterator[None]:
    """Sets a program's own context aside for the block, and gives it back.

    moderngl does neither. An EGL context cannot be made current over a GLX one, and fails silently.
    """
    store = moderngl._store  # type: ignore[attr-defined]
    default, rebind = store.default_context, _unbind()  # the first is what `get_context` gives
    try:
        yield
    finally:
        _unbind()
        rebind()
        store.default_context = default
