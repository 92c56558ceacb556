"""Writing files so that a failure loses nothing."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flyby.base.errors import FlybyError, InputError, MachineError

_MACHINE_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EFBIG}


def write_error(path: Path, error: OSError) -> FlybyError:
    """What to tell a person whose `path` could not be written."""
    cause = f"cannot write {path}: {error.strerror or error}."
    if error.errno in _MACHINE_FAULTS:
        return MachineError(f"{cause} Free some space or write to another disk.")
    return InputError(f"{cause} Choose a file in a folder that exists and that you may write to.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty scratch file that becomes `path` if the block succeeds, and vanishes if not."""
    scratch = path.parent / f".flyby-{secrets.token_hex(4)}{path.suffix}"
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        scratch.touch(exist_ok=False)
        yield scratch
        scratch.replace(path)
    except BaseException as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, OSError):
            raise write_error(path, error) from error
        raise
