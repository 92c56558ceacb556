"""The sentence that the player is putting together, from symbols picked or typed."""

import unicodedata
from difflib import get_close_matches

from flyby.sound.words import SENTENCE_LENGTH, SYMBOLS

# What people type for a symbol.
OTHER_NAMES = {
    "hello": "howdy", "hi": "howdy", "hey": "howdy", "goodbye": "bye", "i": "me", "my": "me",
    "your": "you", "what": "?", "where": "?", "why": "?", "who": "identity", "name": "identity",
    "ok": "yes", "love": "like", "sorry": "sob", "money": "bounty", "stupid": "insult",
    "is": "=", "am": "=", "are": "=",
}  # fmt: skip
_BREAKS = ",.;:!"
_MOST_LETTERS = 16


class Draft:
    def __init__(self) -> None:
        self.symbols: list[str] = []
        self.typed = ""  # of the next symbol's name
        self.trouble = ""  # why the latest input was refused

    @property
    def matches(self) -> list[str]:
        """What the typed letters could become, the likeliest first."""
        if not (typed := self.typed):
            return []
        names = {symbol: symbol for symbol in SYMBOLS} | OTHER_NAMES
        begun = [symbol for name, symbol in names.items() if name.startswith(typed)]
        later = [symbol for symbol in SYMBOLS if f"-{typed}" in symbol]
        exact = [names[typed]] if typed in names else []
        return list(dict.fromkeys(exact + begun + later))

    def add(self, symbol: str) -> None:
        """In place of anything typed."""
        if self._has_room():
            self.symbols.append(symbol)
            self.typed = ""

    def type(self, text: str) -> None:
        for letter in unicodedata.normalize("NFKC", text).casefold():
            if letter in SYMBOLS:  # a sign or a digit needs no space round it
                if self.complete():
                    self.add(letter)
            elif letter.isspace() or letter in _BREAKS:
                self.complete()
            elif letter.isprintable() and self._has_room():
                self.typed = (self.typed + letter)[:_MOST_LETTERS]

    def complete(self) -> bool:
        """Turns the typed letters into a symbol, and says whether none are left."""
        if matches := self.matches:
            self.add(matches[0])
        elif self.typed:
            near = "".join(f" Do you mean {s}?" for s in get_close_matches(self.typed, SYMBOLS, 1))
            self.trouble = f"No symbol is called {self.typed}.{near} Backspace erases it."
        return not self.typed

    def erase(self, index: int | None = None) -> None:
        """A symbol; or else the last letter or symbol, or all of a word that has been refused."""
        if index is None and self.typed:
            self.typed = "" if self.trouble else self.typed[:-1]
        elif self.symbols:
            del self.symbols[-1 if index is None else index]
        self.trouble = ""

    def take(self) -> tuple[str, ...]:
        """The whole sentence, or nothing while its last word is unknown."""
        if not self.complete():
            return ()
        sentence, self.symbols, self.trouble = tuple(self.symbols), [], ""
        return sentence

    def _has_room(self) -> bool:
        full = len(self.symbols) == SENTENCE_LENGTH
        self.trouble = f"A sentence holds {SENTENCE_LENGTH} symbols. Enter says it." * full
        return not full
