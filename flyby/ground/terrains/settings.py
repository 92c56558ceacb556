"""Dataclass fields that carry their own meaning and limits, for checks and for terrain files."""

import dataclasses
import re
from dataclasses import dataclass
from numbers import Real
from typing import Any

from flyby.base.errors import InputError, choose, shown


def _is_printable(text: str) -> bool:
    """Joiners and other spaces count too: emoji, Persian, French and Japanese need them."""
    return re.sub("[\u200c\u200d\u00a0\u202f\u3000]", " ", text).isprintable()


@dataclass(frozen=True)
class Allowed:
    """What one setting means and which values it takes."""

    meaning: str
    kind: str  # "number", "numbers", "colour", "choice" or "text"
    low: float = 0.0
    high: float = 0.0
    count: int = 0
    choices: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        return {
            "number": f"a number from {self.low:g} to {self.high:g}",
            "numbers": f"a list of {self.count} numbers from {self.low:g} to {self.high:g}",
            "colour": 'a colour such as "#c8643c"',
            "choice": f"one of {', '.join(self.choices)}",
            "text": f"text of 1 to {self.count} printable characters",
        }[self.kind]

    def _in_range(self, value: Any) -> bool:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        return is_number and bool(self.low <= value <= self.high)

    def check(self, key: str, value: Any) -> object:
        """The value in its one spelling, or an error that says what is allowed."""
        if getattr(value, "ndim", None) in (0, 1):
            value = value.tolist()  # from NumPy
        match self.kind, value:
            case "number", _ if self._in_range(value):
                return float(value)
            case "numbers", [*items] if len(items) == self.count:
                if all(map(self._in_range, items)):
                    return tuple(map(float, items))
            case "colour", str() if re.fullmatch(r"#[0-9a-fA-F]{6}", value.strip()):
                return value.strip().lower()
            case "choice", str():
                return choose(value, self.choices, key)
            case "text", str() if 0 < len(value) <= self.count and _is_printable(value):
                return value
        raise InputError(f"{key} must be {self.allowed}, not {shown(value)}.")


def setting(default: object, meaning: str, kind: str, **limits: Any) -> Any:
    return dataclasses.field(default=default, metadata={"rule": Allowed(meaning, kind, **limits)})


def number(default: float, low: float, high: float, meaning: str) -> Any:
    return setting(default, meaning, "number", low=low, high=high)


def colour(default: str, meaning: str) -> Any:
    return setting(default, meaning, "colour")


def rules(record: Any) -> dict[str, Allowed]:
    """The settings of a dataclass or of its instance, in order."""
    return {f.name: f.metadata["rule"] for f in dataclasses.fields(record) if "rule" in f.metadata}


def check_settings(record: object) -> None:
    """Checks a frozen dataclass's settings and puts each in its one spelling."""
    for key, rule in rules(record).items():
        object.__setattr__(record, key, rule.check(key, getattr(record, key)))
