"""The ship's logbook: what the player has done on each planet. docs/planets.md has its format."""

import json
import os
import textwrap
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from flyby.base.errors import FlybyError
from flyby.base.files import replacing, write_error
from flyby.base.seeds import Seed, parse_seed

if TYPE_CHECKING:
    from flyby.planet.planet import Planet, Site

VERSION = 1

_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
_Points = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One planet's entries."""

    times: dict[str, _Seconds] = {}  # of the Oorxx's best landing, by site
    scores: dict[str, _Points] = {}  # of the rocket's best touchdown, by site
    destroyed: bool = False
    told: bool = False  # an alien has told the way here
    wanted: Literal["", "visit", "destroy"] = ""  # what an alien asks the player to do here
    flags: frozenset[str] = frozenset()  # what its alien remembers


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Book(_Versioned, forbid_unknown_fields=True):
    passenger: str | None = None
    planets: dict[str, Entry] = {}


def logbook_path() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get("FLYBY_LOGBOOK")
    return Path(chosen) if chosen else user_data_path("flyby", appauthor=False) / "logbook.json"


class Logbook:
    """Saved at every change, or kept in memory without a `path`.

    Trouble with the file never ends a game: it is added to `notices`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.notices: list[str] = []
        self._path, self._book = path, _Book(VERSION)
        self._stale = True  # a flight that never goes to a planet never reads the file

    def page(self, seed: Seed) -> Entry:
        return self._read().planets.get(str(parse_seed(seed)), Entry())

    def pages(self) -> dict[Seed, Entry]:
        return {parse_seed(seed): page for seed, page in self._read().planets.items()}

    def known(self, besides: Container[Seed] = ()) -> list[Seed]:
        """Planets worth going to: those of errands, then those only told of, then the visited."""

        def rank(page: Entry) -> tuple[bool, ...]:
            return not page.wanted, bool(page.times or page.scores or page.flags)

        pages = {
            seed: page
            for seed, page in self.pages().items()
            if seed not in besides
            and not page.destroyed
            and (page.wanted or page.told or page.times or page.scores)
        }
        return sorted(pages, key=lambda seed: rank(pages[seed]))

    def write(self, seed: Seed, **changes: Any) -> None:
        """Changes fields of a planet's Entry."""
        with self._changing() as book:
            page = msgspec.structs.replace(self.page(seed), **changes)
            book.planets[str(parse_seed(seed))] = page

    @property
    def passenger(self) -> Seed | None:
        """The home planet of the alien aboard."""
        home = self._read().passenger
        return None if home is None else parse_seed(home)

    @passenger.setter
    def passenger(self, home: Seed | None) -> None:
        with self._changing() as book:
            book.passenger = None if home is None else str(parse_seed(home))

    def best_time(self, planet: "Planet", site: "Site") -> float | None:
        return self.page(planet.seed).times.get(_site_key(planet, site))

    def best_score(self, planet: "Planet", site: "Site") -> int | None:
        return self.page(planet.seed).scores.get(_site_key(planet, site))

    def log_time(self, planet: "Planet", site: "Site", seconds: float) -> bool:
        """Enters a landing of the Oorxx, and says whether it is the best there."""
        self._stale, seconds = True, round(float(seconds), 2)
        best = self.best_time(planet, site)
        if better := best is None or seconds < best:
            times = self.page(planet.seed).times | {_site_key(planet, site): seconds}
            self.write(planet.seed, times=times)
        return better

    def log_score(self, planet: "Planet", site: "Site", score: int) -> bool:
        """Enters a touchdown of the rocket, and says whether it is the best there."""
        self._stale = True
        best = self.best_score(planet, site)
        if better := best is None or score > best:
            scores = self.page(planet.seed).scores | {_site_key(planet, site): score}
            self.write(planet.seed, scores=scores)
        return better

    def start_afresh(self) -> None:
        self._read()
        if self._path and os.path.lexists(self._path):
            self._set_aside(self._path, "old", "The logbook starts afresh.")
        self._book = _Book(VERSION)

    @contextmanager
    def _changing(self) -> Iterator[_Book]:
        self._stale = True  # another window may have written since
        yield self._read()
        if self._path:
            try:
                _save(self._path, self._book)
            except FlybyError as error:
                self._leave_alone(str(error))

    def _read(self) -> _Book:
        if self._stale and (path := self._path):
            self._stale = False
            try:
                self._load(path)
            except FileNotFoundError:
                self._book = _Book(VERSION)
            except OSError as error:
                self._leave_alone(f"Cannot read {path}: {error.strerror}.")
            except (msgspec.DecodeError, ValueError, RecursionError) as error:
                cause = textwrap.shorten(str(error), 100, placeholder="...")
                self._set_aside(path, "damaged", f"The logbook is damaged ({cause}).")
        return self._book

    def _load(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            self._leave_alone(f"{path} is not a file.")
            return
        saved = path.read_bytes()
        content = saved.decode(json.detect_encoding(saved))  # as an editor may have left it
        if msgspec.json.decode(content, type=_Versioned).version > VERSION:
            self._leave_alone(f"{path} is from a later flyby.")
            return
        book = msgspec.json.decode(content, type=_Book)
        book.planets = {str(parse_seed(seed)): page for seed, page in book.planets.items()}
        if book.passenger is not None:
            parse_seed(book.passenger)
        self._book = book

    def _set_aside(self, path: Path, label: str, why: str) -> None:
        names = (path.with_name(f"{path.stem}-{label}-{n}{path.suffix}") for n in count(1))
        try:
            kept = path.rename(next(name for name in names if not os.path.lexists(name)))
        except OSError as error:
            self._leave_alone(f"{why} Cannot rename {path}: {error.strerror}.")
        else:
            self.notices.append(f"{why} The old one is kept as {kept}")

    def _leave_alone(self, why: str) -> None:
        self.notices.append(f"{why} The logbook is left as it is, and this journey is not saved.")
        self._path = None


def _site_key(planet: "Planet", site: "Site") -> str:
    """A rocket of another radius has other sites."""
    return f"{planet.sites.index(site)}@{planet.rocket_radius!r}"


def _save(path: Path, book: _Book) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(path, error) from error
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(msgspec.json.format(msgspec.json.encode(book, order="deterministic")) + b"\n")
        file.flush()
        os.fsync(file.fileno())
