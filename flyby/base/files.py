"""Writing files so that a failure loses nothing."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from flyby.base.errors import FlybyError, InputError, MachineError

_MACHINE_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EFBIG}


def write_error(path: Path, error: OSError) -> FlybyError:
    """What to tell a person whose `path` could not be written."""
    cause = f"cannot write {path}: {error.strerror or error}."
    if error.errno in _MACHINE_FAULTS:
        return MachineError(f"{cause} Free some space or write to another disk.")
    return InputError(f"{cause} Choose a file in a folder that exists and that you may write to.")


def check_not_input(output: Path, *inputs: Path | None) -> None:
    """Refuses to write over a file that is being read, by whatever name or link it goes."""
    for source in filter(None, inputs):
        try:
            same = output.samefile(source)
        except (OSError, ValueError):
            continue
        if same:
            raise InputError(f"{output} is also the input, and would be lost. Choose another name.")


def check_writable(path: Path) -> None:
    """Fails now if `replacing` would. On Windows, `tempfile` tries a denied folder for ever."""
    _start(path)[0].unlink()


@contextmanager
def replacing(path: Path, instead: Callable[[], Path | None] = lambda: None) -> Iterator[Path]:
    """An empty scratch file that becomes `path` if the block succeeds, and vanishes if not.

    A symbolic link is written through. If only the last step fails, as when a player on Windows
    has `path` open, the finished file is kept beside it and the error gives its name.
    `instead` is asked at the end, and may name another file to become, beside the one linked to.
    """
    scratch, target = _start(path)
    try:
        yield scratch
        with suppress(OSError):
            shutil.copymode(target, scratch)
    except BaseException as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, OSError):
            raise write_error(path, error) from error
        raise
    try:
        scratch.replace(instead() or target)
    except OSError as error:
        if not os.path.lexists(scratch):
            raise write_error(path, error) from error
        raise MachineError(
            f"cannot replace {path}: {error.strerror}. The new file is kept as"
            f" {_keep(scratch, target)}. Close any program that has the old one open."
        ) from error


def _start(path: Path) -> tuple[Path, Path]:
    """A new scratch file, and beside it the file that `path` leads to."""
    try:
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
            if not stat.S_ISREG(mode):
                what = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
                raise InputError(f"cannot write {path}: it is {what}. Choose another name.")
        target = path.resolve() if path.is_symlink() else path
        scratch = target.parent / f".flyby-{secrets.token_hex(4)}{path.suffix}"
        scratch.touch(exist_ok=False)
    except OSError as error:
        raise write_error(path, error) from error
    return scratch, target


def _keep(scratch: Path, target: Path) -> Path:
    """Gives a scratch file a name that shows, if it can have one."""
    names = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
    try:
        return scratch.rename(next(name for name in names if not os.path.lexists(name)))
    except OSError:
        return scratch
