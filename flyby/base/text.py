"""Reads a person's text file, whichever encoding and line ends their editor saved it with."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flyby.base.errors import InputError

_ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252",
]  # fmt: skip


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


def read_error(path: Path, error: OSError | ValueError) -> InputError:
    cause = getattr(error, "strerror", None) or error
    return InputError(f"cannot read {path}: {cause}. Check the path, and that you may read it.")


def _open(path: Path, limit_bytes: int) -> io.BufferedReader:
    try:
        status = path.stat()
        # Checked before opening, which would wait for ever on a pipe.
        if stat.S_ISREG(status.st_mode) and status.st_size <= limit_bytes:
            return path.open("rb")
    except (OSError, ValueError) as error:
        raise read_error(path, error) from None
    if stat.S_ISREG(status.st_mode):
        raise InputError(
            f"{path} is too large: {status.st_size:,} bytes, and the limit is {limit_bytes:,}."
            " Check that it is the file you meant."
        )
    what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
    raise InputError(f"{path} is {what}. Give the path of an ordinary file.")


def _lines(path: Path, file: io.BufferedReader) -> Iterator[str]:
    try:
        encoding = _encoding(file.read().partition(bytes(8))[0])  # a power cut can leave zeros
        if encoding is None:
            raise InputError(
                f"{path} is not text that flyby can read. Check that it is the file you meant,"
                " and save it as UTF-8."
            )
        file.seek(0)
        with io.TextIOWrapper(file, encoding, "replace") as lines:
            # Files that were joined have marks further on, which Windows-1252 spells out.
            yield from (line.lstrip("\ufeff").removeprefix("ï»¿") for line in lines)
    except OSError as error:
        raise read_error(path, error) from None


def _encoding(content: bytes) -> str | None:
    from chardet import detect

    return detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
