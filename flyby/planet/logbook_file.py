"""The logbook on disk. docs/planets.md has its format."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from flyby.base.errors import InputError, MachineError
from flyby.base.files import replacing, write_error
from flyby.base.seeds import parse_seed
from flyby.base.text import read_text

VERSION = 1
LARGEST_FILE = 2**26  # bytes; a planet takes about 200
PATIENCE = 5.0  # seconds that a change waits for another flyby's

_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
_Points = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_Kind = TypeVar("_Kind")


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One planet's entries."""

    times: dict[str, _Seconds] = {}  # of the Oorxx's best landing, by site
    scores: dict[str, _Points] = {}  # of the rocket's best touchdown, by site
    destroyed: bool = False
    told: bool = False  # an alien has told the way here
    wanted: Literal["", "visit", "destroy"] = ""  # what an alien asks the player to do here
    flags: frozenset[str] = frozenset()  # what its alien remembers


class Book(msgspec.Struct, forbid_unknown_fields=True):
    version: Annotated[int, msgspec.Meta(ge=1)]
    passenger: str | None = None
    planets: dict[str, Entry] = {}


class SlipError(InputError):
    """The file is there and is not a logbook, as after a slip in a hand edit."""


def load(path: Path) -> Book:
    """An empty book, if the file is missing or blank."""
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises in a denied folder)
        return Book(VERSION)
    try:
        text = read_text(path, LARGEST_FILE)
    except InputError as error:
        raise (SlipError if path.is_file() else InputError)(str(error)) from None
    if not text.strip(" \t\n\0"):
        return Book(VERSION)
    try:
        table = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        before = text[: error.pos].rstrip()
        if text.startswith(("}", "]"), error.pos) and before.endswith(","):
            raise _slip(path, text, len(before), "there is a comma too many") from None
        raise _slip(path, text, error.pos, error.msg) from None
    except (ValueError, RecursionError):
        raise _slip(path, text, 0, "a number is too long, or lists nest too deep") from None
    return _book(_migrated(table, path), path, text)


def save(path: Path, book: Book) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(msgspec.json.format(msgspec.json.encode(book, order="deterministic")) + b"\n")
        file.flush()
        os.fsync(file.fileno())


def set_aside(path: Path) -> Path | None:
    """Gives the file a new name, and returns that. A link to it stays."""
    real = Path(os.path.realpath(path))
    if not real.is_file():
        return None
    names = (real.with_stem(f"{real.stem}-old-{number}") for number in count(1))
    try:
        return real.rename(next(name for name in names if not os.path.lexists(name)))
    except OSError as error:
        raise write_error(path, error) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Against every other flyby, by whatever link it knows the file. A death frees the lock."""
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    with ExitStack() as stack:
        try:
            real.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(real.parent / f".{real.name}.lock")
            stack.enter_context(lock.acquire(PATIENCE, poll_interval=0.005))
        except Timeout:
            raise MachineError(f"another flyby is holding {path}.") from None
        except OSError as error:
            raise write_error(path, error) from error
        yield


def _number(text: str) -> float:
    """JSON has one kind of number, and some programs write 840 as 840.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _migrated(table: Any, path: Path) -> Any:
    """Today's form of a logbook. There has been only one."""
    version = table.get("version") if isinstance(table, dict) else None
    if type(version) is int and version > VERSION:
        raise InputError(f"{path} is from a later flyby.")
    return table


def _book(table: Any, path: Path, text: str) -> Book:
    """Page by page, as msgspec tells neither the line nor the seed at which a value is wrong."""

    def find(key: str, start: int = 0) -> int:
        found = re.compile(rf'"{re.escape(key)}"\s*:').search(text, start)
        return found.start() if found else start

    def convert(value: object, kind: type[_Kind], start: int) -> _Kind:
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            key = re.search(r"(?:\$\.|unknown field `)(\w+)", str(error))
            raise _slip(path, text, find(key[1], start) if key else start, error) from None

    def seed(value: str, start: int) -> str:
        try:
            return str(parse_seed(value))
        except InputError as error:
            raise _slip(path, text, start, error) from None

    pages = table.get("planets") if isinstance(table, dict) else None
    if not isinstance(pages, dict):
        pages = {}
    book, start = convert(table | {"planets": {}} if pages else table, Book, 0), 0
    if book.passenger is not None:
        seed(book.passenger, find("passenger"))
    for key, page in pages.items():
        start = find(key, start)
        book.planets[seed(key, start)] = convert(page, Entry, start)
    return book


def _slip(path: Path, text: str, place: int, cause: object) -> SlipError:
    line = text.count("\n", 0, place) + 1
    return SlipError(f"{path}, line {line}: {str(cause).rstrip('.'):.100}.")
