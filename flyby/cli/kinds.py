"""The kinds of file that `flyby FILE` and `flyby render FILE` open, and how each is known."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flyby.base.errors import InputError
from flyby.base.text import read_error

_HEAD = 2**16  # bytes


class Kind(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    fits: Callable[[Path], bool]  # by the content


def _has_line(path: Path, start: str) -> bool:
    """Whether an early line begins so. Without its zeros, UTF-16 reads as ASCII."""
    with path.open("rb") as file:
        head = file.read(_HEAD).replace(b"\0", b"")
    return bool(re.search(rb"(?im)^[ \t\xbb-\xff]*" + start.encode(), head))


def _is_screenshot(path: Path) -> bool:
    from flyby.recording.media import holds_view

    return holds_view(path)


def _is_recording(path: Path) -> bool:
    return _has_line(path, r'\{\s*"format"\s*:\s*"flyby-flight"')


def _is_terrain(path: Path) -> bool:
    return _has_line(path, r"(base|hurst|roughness|heights)\s*=|^\[colou?rs\]")


SCREENSHOT = Kind("a screenshot", (".png",), _is_screenshot)
RECORDING = Kind("a recording or keyframes", (".flight",), _is_recording)
TERRAIN = Kind("a terrain", (".toml",), _is_terrain)
KINDS = (SCREENSHOT, RECORDING, TERRAIN)


def kind_of(path: Path) -> Kind:
    """The first that its content fits. Failing that its suffix's, whose reader names the fault."""
    try:
        path.stat()
        fitting = (kind for kind in KINDS if path.is_file() and kind.fits(path))
        named = (kind for kind in KINDS if path.suffix.lower() in kind.suffixes)
        if kind := next(fitting, None) or next(named, None):
            return kind
    except InputError:  # which is a ValueError too
        raise
    except (OSError, ValueError) as error:
        raise read_error(path, error) from None

    from flyby.recording.media import media_kind

    media = media_kind(path)
    what = f"is {media}, which holds no flyby view" if media else "is not a file that flyby opens"
    *others, last = (f"{kind.name} ({', '.join(kind.suffixes)})" for kind in KINDS)
    raise InputError(f"{path} {what}. Give {', '.join(others)} or {last}.")


def as_terrain(path: Path, flag: str | None) -> str:
    """What `--terrain` would be given for a terrain file, even one called "canyon"."""
    if flag is not None:
        raise InputError(f"{path} is a terrain already. Leave out --terrain.")
    return os.path.join(os.curdir, path)  # noqa: PTH118
