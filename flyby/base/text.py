"""Reads a person's text file, whichever encoding and line ends their editor saved it with."""

import io
import math
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flyby.base.errors import InputError

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_LONGEST_SAMPLE = 2**22  # bytes


def read_text(path: Path, limit_bytes: int) -> str:
    """A whole file, without a byte order mark and with "\\n" for every line end."""
    with open_text(path, limit_bytes) as lines:
        return "".join(lines)


@contextmanager
def open_text(path: Path, limit_bytes: int) -> Iterator[Iterator[str]]:
    """A file's lines, read as they are asked for. Each ends in "\\n", save an unfinished last one.

    An unfinished line may stop inside a character, which is then misread.
    """
    with _open(path, limit_bytes) as file:
        yield _lines(path, file)


def _read_error(path: Path, error: OSError | ValueError) -> InputError:
    cause = getattr(error, "strerror", None) or error
    return InputError(f"cannot read {path}: {cause}. Check the path, and that you may read it.")


def _open(path: Path, limit_bytes: int) -> io.BufferedReader:
    try:
        status = path.stat()
        # Checked before opening, which would wait for ever on a pipe.
        if stat.S_ISREG(status.st_mode) and status.st_size <= limit_bytes:
            return path.open("rb")
    except (OSError, ValueError) as error:
        raise _read_error(path, error) from None
    if stat.S_ISREG(status.st_mode):
        raise InputError(
            f"{path} is too large: {status.st_size:,} bytes, and the limit is {limit_bytes:,}."
            " Check that it is the file you meant."
        )
    what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
    raise InputError(f"{path} is {what}. Give the path of an ordinary file.")


def _lines(path: Path, file: io.BufferedReader) -> Iterator[str]:
    from charset_normalizer import from_bytes

    try:
        sample, encodings = _sample(file)
        # Settings are not prose, so no reading is too messy, and what can be UTF-8 is.
        readings = from_bytes(sample, cp_isolation=encodings, threshold=math.inf)
        if not readings:
            raise InputError(
                f"{path} is not text that flyby can read. Check that it is the file you meant,"
                " and save it as UTF-8."
            )
        reading = min(readings, key=lambda reading: reading.encoding != "utf_8")
        file.seek(0)
        with io.TextIOWrapper(file, reading.encoding, "replace") as lines:
            yield from (line.lstrip("\ufeff") for line in lines)
    except OSError as error:
        raise _read_error(path, error) from None


def _sample(file: io.BufferedReader) -> tuple[bytes, list[str]]:
    """Whole characters that tell the encoding, which in a recording may come late or never."""
    start = file.peek()
    if b"\0" in start[:4]:
        return start[: len(start) // 2 * 2], _WIDE
    lines = iter(lambda: file.readline(_LONGEST_SAMPLE), b"")
    return next((line for line in lines if not line.isascii()), b""), _NARROW
