"""Runs the rules for one planet's alien, and keeps what comes of them in the logbook."""

import re
from collections.abc import Iterable, Sequence

from flyby.alien import rules
from flyby.alien.presence import SHIP, Line
from flyby.alien.rules import Rule
from flyby.base.seeds import Seed, seed_key
from flyby.planet.galaxy import Star, neighbours
from flyby.planet.logbook import Logbook
from flyby.sound.words import SYMBOLS, Sentence

_TELEPORT = Line(SHIP, tuple(Sentence.TELEPORT.lower().split()))
_NATURES = {*rules.TEMPERS, "feud", "ride", "defended"}  # the flags that never change


class Conversation:
    def __init__(self, seed: Seed, logbook: Logbook) -> None:
        self._logbook = logbook
        self._home, *self._near = neighbours(seed)
        self.race = self._home.traits.race
        self.temper = next(name for name, races in rules.TEMPERS.items() if self.race in races)
        self.ended = False
        self._news = ""  # of a passenger that has been set down
        self._feud = self.temper in rules.VENGEFUL

    @property
    def there(self) -> Star:
        """The planet of its wish. For a ride that is the next best, once one is destroyed."""
        stars = [star for star in self._shuffled(self._near) if star.traits.race != self.race]
        whole = (star for star in stars if self._feud or not self._destroyed(star))
        return next(whole, self._home)

    @property
    def way(self) -> Star:
        """The planet that it pays with, which is beyond its own map."""
        known = {star.seed for star in (self._home, *self._near)}
        beyond = [star for star in neighbours(self._farthest.seed) if star.seed not in known]
        stars = self._shuffled(beyond)
        return next((star for star in stars if not self._destroyed(star)), stars[0])

    @property
    def advice(self) -> str:
        flags = self._flags
        text = next(text for when, text in rules.ADVICE if _holds(when, flags))
        return self._news + text.format(there=self.there.traits.name, way=self.way.traits.name)

    @property
    def vocabulary(self) -> frozenset[str]:
        """The symbols that it knows: those that it may answer to, or say."""
        nature = {self.temper, "feud" if self._feud else "ride"}
        nature |= {"defended"} if self._home.traits.defended else set()
        known = {self.race, self.there.traits.race, "unknown", *"0123456789"}
        for rule in (*rules.OPENINGS, *rules.ANSWERS):
            if _holds(" ".join(f for f in rule.when.split() if f.lstrip("!") in _NATURES), nature):
                known.update(re.split("[ |.]", f"{rule.hears} {rule.says}"))
        return frozenset(known.intersection(SYMBOLS))

    @property
    def errand(self) -> bool:
        """Whether it has asked for something, or paid."""
        return bool(self._flags & {"asked", "paid"}) and "sulks" not in self._flags

    def open(self) -> list[Line]:
        """What is said on landing: first by a passenger who wanted to come here."""
        lines = []
        if guest := passenger(self._logbook):
            if guest.there.seed == self._home.seed:
                self._logbook.passenger = None
                lines = [_TELEPORT, *guest._follow(rules.ARRIVAL)]
                self._news = f"Your passenger paid with the way to {guest.way.traits.name}. "
            else:
                guest._do(rules.ASK)  # in case the planet that it first wanted is gone
        return lines + self._follow(self._rule(rules.OPENINGS, ()))

    def hear(self, symbols: Sequence[str]) -> list[Line]:
        self._news = ""
        return self._follow(self._rule(rules.ANSWERS, symbols))

    @property
    def _farthest(self) -> Star:
        return self._shuffled(self._near[3:6] + self._near[9:])[0]  # of the outer ring

    @property
    def _flags(self) -> set[str]:
        aboard = self._logbook.passenger
        facts = {
            self.temper: True,
            "feud" if self._feud else "ride": True,
            "defended": self._home.traits.defended,
            "avenged": self._destroyed(self.there),
            "aboard": aboard == self._home.seed,
            "full": aboard not in (None, self._home.seed),
        }
        return {*self._logbook.page(self._home.seed).flags, *filter(facts.get, facts)}

    def _rule(self, among: Iterable[Rule], symbols: Sequence[str]) -> Rule:
        flags, heard = self._flags, set(symbols)
        return next(
            rule
            for rule in among
            if _holds(rule.when, flags)
            and all(heard.intersection(group.split("|")) for group in rule.hears.split())
        )

    def _follow(self, rule: Rule) -> list[Line]:
        seed, changes = self._home.seed, rule.sets.split()
        if changes:
            off = {flag[1:] for flag in changes if flag[0] == "!"}
            self._logbook.flag(seed, {flag for flag in changes if flag[0] != "!"}, off)
        self._do(rule.deed)
        places = {"here": self._home, "there": self.there, "way": self.way}
        text = rule.says.format(
            me=self.race,
            them=self.there.traits.race,
            **{name: _spelt(star.seed) for name, star in places.items()},
        )
        sentences = (tuple(part.split()) for part in text.split(". "))
        lines = [Line(self.race, words, rule.mood) for words in sentences]
        return [*lines, _TELEPORT, Line("")] if rule.deed == rules.BOARD else lines

    def _do(self, deed: str) -> None:
        logbook, home, there = self._logbook, self._home.seed, self.there.seed
        wish = "destroy" if self._feud else "visit"
        if deed == rules.ASK:
            logbook.write(there, wanted=wish)
            if self._feud and all(star.seed != home for star in neighbours(there)):
                logbook.write(home, told=True)  # a word's planet is on no other's map
        elif deed == rules.PAY:
            if logbook.page(there).wanted == wish:  # and not another alien's
                logbook.write(there, wanted="")
            logbook.write(self.way.seed, told=True)
        elif deed == rules.BOARD:
            logbook.passenger = home
        self.ended = deed in (rules.BOARD, rules.LEAVE)

    def _destroyed(self, star: Star) -> bool:
        return self._logbook.page(star.seed).destroyed

    def _shuffled(self, stars: Iterable[Star]) -> list[Star]:
        return sorted(stars, key=lambda star: seed_key(self._home.seed, f"alien {star.seed}"))


def passenger(logbook: Logbook) -> Conversation | None:
    home = logbook.passenger
    return None if home is None else Conversation(home, logbook)


def _holds(when: str, flags: set[str]) -> bool:
    return all((flag.lstrip("!") in flags) != flag.startswith("!") for flag in when.split())


def _spelt(seed: Seed) -> str:
    """A seed as symbols, if it is a number that a sentence has room for."""
    digits = str(seed)
    return " ".join(digits) if isinstance(seed, int) and 0 <= seed < 10**6 else "unknown"
