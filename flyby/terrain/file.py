"""Terrain files: a terrain's table as TOML, read with errors that name the place."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from flyby.base.errors import InputError
from flyby.base.text import read_text
from flyby.terrain.kind import Palette, Terrain
from flyby.terrain.settings import rules
from flyby.terrain.table import COLOURS, from_table, to_table

VERSION = 1
LARGEST_FILE = 256 * 1024  # bytes; one that sets everything has about 3,500
DEEPEST_NESTING = 16  # brackets and dots in a key; 2 are of any use
_LONGEST_WORD = 400  # Python refuses to print a number of some thousand digits

# Strings and comments are matched only to step over them.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"""|\\?\Z)|"(?:\\.|[^"\\\n])*"?'''
    r"""|'''.*?(?:'''|\Z)|'[^'\n]*'?|#[^\n]*|(?P<word>\w+)|[][{}.=,\n]""",
    re.DOTALL,
)
# What a line that is not TOML looks like, and the cure. The first match is the likeliest.
_SLIPS = (
    (r"=\s*[-+]?\d+,\d", "Write a decimal point, not a comma."),
    (r"=\s*[-+]?(\.\d|\d+\.(?!\d))", "Write digits on both sides of the point, as in 0.5."),
    (r"=\s*#[0-9a-fA-F]{6}", 'Put a colour in quotes, as in "#c8643c".'),
    ("=\\s*[\u2018-\u201e]", 'Use straight quotes (").'),
    (r"=\s*[^\W\d]", 'Put text in quotes, as in "mountains".'),
    ("[\u2212\u2013]", "Write a plain minus sign (-)."),
    ("\u00a0", "Replace the no-break space with a plain one."),
    ("", "Write one key = value to a line, and each key once."),
)


def read_terrain(path: Path) -> Terrain:
    """The terrain in a file. Unless the file names it, it is called after the file."""
    text = read_text(path, LARGEST_FILE)
    _check_limits(path, text)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(path, text, error) from None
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


def _terrain(table: dict[str, Any], name: str) -> Terrain:
    for key in [key for key in table if key.casefold() == "version"]:
        _check_version(table.pop(key))
    if not table:
        raise InputError('the file sets nothing. Start with a line such as base = "mountains".')
    named = any(key.casefold() == "name" for key in table)
    return from_table(table if named else {"name": name, **table})


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise InputError(
            f"the file has version {version!r:.20}, and this flyby reads {VERSION}. Upgrade flyby."
        )
    if isinstance(version, bool) or version != VERSION:
        raise InputError(f"version must be {VERSION}, not {version!r:.60}.")


def _name_of(path: Path) -> str:
    printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", path.stem)))
    return printable[: rules(Terrain)["name"].count] or Terrain().name


def _check_limits(path: Path, text: str) -> None:
    """Refuses what would take the parser minutes, or the whole stack."""
    depth = dots = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        depth += (token in "[{") - (token in "]}")
        dots = 0 if token in "=,\n" else dots + (token == ".")
        if depth + dots > DEEPEST_NESTING:
            fault = f"nested more than {DEEPEST_NESTING} deep. Write one key = value to a line."
        elif len(match["word"] or "") > _LONGEST_WORD:
            fault = f"a key or a number has more than {_LONGEST_WORD} characters. Shorten it."
        else:
            continue
        number = text.count("\n", 0, match.start()) + 1
        raise InputError(f"{path}, line {number}: {fault}")


def _syntax_error(path: Path, text: str, error: tomllib.TOMLDecodeError) -> InputError:
    lines = text.rstrip().split("\n")
    cause, _, place = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip(" \t")[:200]
    cure = next(cure for slip, cure in _SLIPS if re.search(slip, line))
    cause = cause[:1].lower() + cause[1:80]
    return InputError(f"{path}, line {number}: cannot read {line[:60]!r} ({cause}). {cure}")


def _commented(record: type, table: dict[str, Any]) -> Iterator[str]:
    for key, rule in rules(record).items():
        limits = "" if rule.kind in ("colour", "text") else f" ({rule.allowed})"
        yield from ("", f"# {rule.meaning}{limits}", f"{key} = {_literal(table[key])}")


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    # For printable text and finite numbers, JSON's spelling is TOML's too.
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")
