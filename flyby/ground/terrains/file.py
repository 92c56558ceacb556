"""Terrain files: a terrain's table as TOML, read with errors that name the place."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli

from flyby.base.errors import InputError
from flyby.base.text import read_text
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.kind import Palette, Terrain
from flyby.ground.terrains.settings import rules
from flyby.ground.terrains.table import BASE, COLOURS, VERSION, from_table, to_table

LARGEST_FILE = 256 * 1024  # bytes; one that sets everything has about 3,500

# Slips that tomli calls only an invalid value, and their cures. The first match is the likeliest.
_SLIPS = (
    (r"=\s*[-+]?\d+,\d", "Write a decimal point, not a comma."),
    (r"=\s*[-+]?(\.\d|\d+\.(?!\d))", "Write digits on both sides of the point, as in 0.5."),
    (r"=\s*#[0-9a-fA-F]{6}", 'Put a colour in quotes, as in "#c8643c".'),
    ("=\\s*[\u2018-\u201e]", 'Use straight quotes (").'),
    (r"=\s*[^\W\d]", 'Put text in quotes, as in "mountains".'),
    ("[\u2212\u2013]", "Write a plain minus sign (-)."),
    ("\u00a0", "Replace the no-break space with a plain one."),
)


def read_terrain(path: Path) -> Terrain:
    """The terrain in a file. Unless the file names it, it is called after the file."""
    text = read_text(path, LARGEST_FILE)
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(path, text, error) from None
    except RecursionError as error:
        raise InputError(f"{path}: {error}. Write one key = value to a line.") from None
    except ValueError:
        raise InputError(f"{path}: a number has thousands of digits. Shorten it.") from None
    try:
        return _terrain(table, _name_of(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def to_toml(terrain: Terrain) -> str:
    """A file that reads back as this terrain, with each key's meaning and limits above it."""
    table = to_table(terrain)
    lines = [
        "# A flyby terrain. Fly it with: flyby --terrain FILE.toml",
        "# Saving the file in flight replaces the landscape at once.",
        "# Lengths are in samples, and water lies at height 0.",
        "",
        f"version = {VERSION}",
        *_commented(Terrain, table),
        "",
        f"[{COLOURS}]",
        *_commented(Palette, table[COLOURS]),
    ]
    return "\n".join(lines) + "\n"


def to_short_toml(terrain: Terrain) -> str:
    """A file with only what differs from the nearest built-in type."""
    table = to_table(terrain)

    def changes(own: dict[str, Any], base: dict[str, Any]) -> list[str]:
        keys = [key for key in own if key != COLOURS and own[key] != base[key]]
        return [f"{key} = {_literal(own[key])}" for key in keys]

    def lines(name: str) -> list[str]:
        base = to_table(TERRAINS[name])
        colours = changes(table[COLOURS], base[COLOURS])
        heading = ["", f"[{COLOURS}]"] if colours else []
        return [f'{BASE} = "{name}"', *changes(table, base), *heading, *colours]

    head = ["# A flyby terrain. Fly it with: flyby --terrain FILE.toml", f"version = {VERSION}"]
    return "\n".join(head + min(map(lines, TERRAINS), key=len)) + "\n"


def _terrain(table: dict[str, Any], name: str) -> Terrain:
    keys = {key.casefold() for key in table}
    if keys <= {"version"}:
        raise InputError('the file sets nothing. Start with a line such as base = "mountains".')
    return from_table(table if "name" in keys else {"name": name, **table})


def _name_of(path: Path) -> str:
    printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", path.stem)))
    return printable[: rules(Terrain)["name"].count] or Terrain().name


def _syntax_error(path: Path, text: str, error: tomli.TOMLDecodeError) -> InputError:
    lines = text.rstrip().split("\n")
    number = min(error.lineno, len(lines))
    line = lines[number - 1].strip(" \t")[:200]
    cure = next((cure for slip, cure in _SLIPS if re.search(slip, line)), "")
    cause = error.msg[:1].lower() + error.msg[1:80]
    return InputError(f"{path}, line {number}: cannot read {line[:60]!r} ({cause}). {cure}".strip())


def _commented(record: type, table: dict[str, Any]) -> Iterator[str]:
    for key, rule in rules(record).items():
        limits = "" if rule.kind in ("colour", "text") else f" ({rule.allowed})"
        yield from ("", f"# {rule.meaning}{limits}", f"{key} = {_literal(table[key])}")


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    # For printable text and finite numbers, JSON's spelling is TOML's too.
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")
