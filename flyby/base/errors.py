"""The errors that reach a person as a short message instead of a traceback."""

import difflib
import reprlib
import unicodedata
from collections.abc import Iterable

_MOST_LISTED = 20
_CLOSE = 0.7  # the share of letters that a slip has in common with what was meant


class FlybyError(Exception):
    """A failure whose message names the cause and the cure."""

    exit_status = 1


class InputError(FlybyError, ValueError):
    """An argument or a file's content is wrong."""

    exit_status = 2


class MachineError(FlybyError, RuntimeError):
    """The machine lacks something: OpenGL, a sound card, room on the disk."""


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Stops well short of 4,300 digits, past which Python will not write a number out."""
        if abs(x) >= 10**2000:
            return "a number with thousands of digits"
        return super().repr_int(x, level)


def shown(value: object) -> str:
    """A value for a message: one short line, however long or deeply nested the value is."""
    brief = _Brief()
    brief.maxstring = brief.maxother = brief.maxlist = brief.maxtuple = 60
    return " ".join(brief.repr(value).split("\n"))[:60]


def truth(name: str, value: object) -> bool:
    """`bool(value)`, which an array has no answer to."""
    try:
        return bool(value)
    except ValueError:
        raise InputError(f"{name} must be True or False, not {shown(value)}.") from None


def choose(name: str, options: Iterable[str], what: str) -> str:
    """The option that `name` spells in any letter case, or an error with the nearest ones."""
    spellings = {option.casefold(): option for option in options}
    wanted = unicodedata.normalize("NFKC", str(name)).strip().casefold()
    if wanted in spellings:
        return spellings[wanted]
    few = len(spellings) <= _MOST_LISTED
    nearest = difflib.get_close_matches(wanted, spellings, 1 if few else 3, _CLOSE)
    message = f"unknown {what} {str(name)[:60]!r}."
    if nearest:
        message += f" Did you mean {' or '.join(repr(spellings[n]) for n in nearest)}?"
    if few:
        message += f" Choose from: {', '.join(spellings.values())}."
    raise InputError(message)
