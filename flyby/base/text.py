"""Reads a person's text file, whichever encoding and line ends their editor saved it with."""

import codecs
import io
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from flyby.base.errors import InputError

_SNIFFED = 64  # bytes that tell the encoding
# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_STRAY = re.compile("[\udc80-\udcff]")  # where "surrogateescape" keeps bytes that are not UTF-8
# Western European text has an accent here and there. Longer runs are some other code page.
_NOT_WESTERN = re.compile("[\udc80-\udcff]{4}|[^\x00-\x7f\udc80-\udcff]")


def read_text(path: Path, limit_bytes: int) -> str:
    """A whole file, without a byte order mark and with "\\n" for every line end."""
    with open_text(path, limit_bytes) as lines:
        return "".join(lines)


@contextmanager
def open_text(path: Path, limit_bytes: int) -> Iterator[Iterator[str]]:
    """A file's lines, read as they are asked for. Each ends in "\\n", save an unfinished last one.

    An unfinished line may stop inside a character, which then reads as U+FFFD.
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


def _encoding(head: bytes) -> str:
    """Told by the byte order mark, or else by the zero bytes around a first ASCII character."""
    for encoding in _WIDE:
        first = head[: len("a".encode(encoding))].decode(encoding, "replace")
        if first == "\ufeff" or "\0" < first < "\x80":
            return encoding
    return "utf-8"


def _lines(path: Path, file: io.BufferedReader) -> Iterator[str]:
    try:
        encoding = _encoding(file.peek(_SNIFFED))
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        with io.TextIOWrapper(file, encoding, errors) as lines:
            yield from _checked(path, lines, wide=encoding != "utf-8")
    except OSError as error:
        raise _read_error(path, error) from None


def _checked(path: Path, lines: Iterable[str], wide: bool) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        text: str | None = line.lstrip("\ufeff")
        if text and not text.isascii():
            text = _from_wide(text) if wide else _from_bytes(text)
        if text is None or (number == 1 and "\0" in text):
            raise InputError(
                f"{path}, line {number}: this is not text that flyby can read. Check that it is"
                " the file you meant, and save it as UTF-8."
            )
        yield text


def _from_wide(line: str) -> str | None:
    return None if "\ufffd" in line[:-1] else line


def _from_bytes(line: str) -> str | None:
    """A line of UTF-8, or of Windows' Western code page, or None if it is neither."""
    if not _STRAY.search(line):
        return line
    raw = line.encode("utf-8", "surrogateescape")
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(raw) + "\ufffd"
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")
    return None if _NOT_WESTERN.search(line) or "\ufffd" in text else text
