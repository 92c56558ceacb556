"""The kinds of file that `flyby FILE` and `flyby render FILE` open, and how each is known."""

import os
import re
import stat
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from flyby.base.errors import InputError
from flyby.base.text import read_error
from flyby.ground.heightmap.readers import MAGIC, SUFFIXES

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


def _is_track(path: Path) -> bool:
    return _has_line(path, r"(<.*)?<gpx[\s>]")


def _is_heightmap(path: Path) -> bool:
    """Any TIFF, EXR or NumPy file, and a PNG that is not a screenshot."""
    with path.open("rb") as file:
        return file.read(4) in MAGIC


SCREENSHOT = Kind("a screenshot", (".png",), _is_screenshot)
RECORDING = Kind("a recording or keyframes", (".flight",), _is_recording)
TERRAIN = Kind("a terrain", (".toml",), _is_terrain)
HEIGHTMAP = Kind("a heightmap", SUFFIXES, _is_heightmap)
TRACK = Kind("a track", (".gpx",), _is_track)
KINDS = (SCREENSHOT, HEIGHTMAP, TRACK, RECORDING, TERRAIN)


def kind_of(path: Path) -> Kind:
    """The first that its content fits. Failing that its suffix's, whose reader names the fault."""
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            return HEIGHTMAP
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


def check_several(files: Sequence[Path]) -> None:
    """Only heightmaps join."""
    for file in files[:2] if len(files) > 1 else ():
        if (kind := kind_of(file)) is not HEIGHTMAP:
            raise InputError(f"{file} is {kind.name}. Give it alone: only heightmaps join.")


def as_terrain(path: Path, flag: str | None) -> str:
    """What `--terrain` would be given for a terrain file, even one called "canyon"."""
    if flag is not None:
        raise InputError(f"{path} is a terrain already. Leave out --terrain.")
    return os.path.join(os.curdir, path)  # noqa: PTH118
