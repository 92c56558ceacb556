"""The ship's logbook: what the player has done on each planet."""

import os
from collections.abc import Callable, Collection, Container
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from flyby.base.errors import FlybyError
from flyby.base.seeds import Seed, parse_seed
from flyby.planet.logbook_file import VERSION, Book, Entry, SlipError, load, locked, save, set_aside

if TYPE_CHECKING:
    from flyby.planet.planet import Planet, Site

__all__ = ["Entry", "Logbook", "logbook_path"]


def logbook_path() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get("FLYBY_LOGBOOK")
    return Path(chosen) if chosen else user_data_path("flyby", appauthor=False) / "logbook.json"


class Logbook:
    """Saved at every change, or kept in memory without a `path`.

    Trouble with the file never ends a game: it is added to `notices`, and the changes wait to be
    saved with the first one that can be.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.notices: list[str] = []
        self._path, self._book = path, Book(VERSION)
        self._unread = True  # a flight that never goes to a planet never reads the file
        self._unsaved: list[Callable[[Book], None]] = []
        self._troubled = False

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
        self._revise(seed, lambda page: replace(page, **changes))

    def flag(self, seed: Seed, on: Collection[str], off: Collection[str]) -> None:
        self._revise(seed, lambda page: replace(page, flags=page.flags.union(on).difference(off)))

    @property
    def passenger(self) -> Seed | None:
        """The home planet of the alien aboard."""
        home = self._read().passenger
        return None if home is None else parse_seed(home)

    @passenger.setter
    def passenger(self, home: Seed | None) -> None:
        name = None if home is None else str(parse_seed(home))
        self._change(lambda book: setattr(book, "passenger", name))

    def best_time(self, planet: "Planet", site: "Site") -> float | None:
        return self.page(planet.seed).times.get(_site_key(planet, site))

    def best_score(self, planet: "Planet", site: "Site") -> int | None:
        return self.page(planet.seed).scores.get(_site_key(planet, site))

    def log_time(self, planet: "Planet", site: "Site", seconds: float) -> bool:
        """Enters a landing of the Oorxx, and says whether it is the best there."""
        return self._log_best(planet, site, "times", round(float(seconds), 2), min)

    def log_score(self, planet: "Planet", site: "Site", score: int) -> bool:
        """Enters a touchdown of the rocket, and says whether it is the best there."""
        return self._log_best(planet, site, "scores", score, max)

    def start_afresh(self) -> None:
        self._book, self._unsaved, self._unread = Book(VERSION), [], False
        if not (path := self._path):
            return
        try:
            with locked(path):
                with suppress(SlipError):
                    load(path)  # which refuses a later flyby's
                if kept := set_aside(path):
                    self.notices.append(f"The logbook starts afresh. The old one is kept as {kept}")
                    save(path, self._book)
        except FlybyError as error:
            self._tell(error)
            self._path = None

    def _log_best(
        self, planet: "Planet", site: "Site", field: str, result: float, best: Callable[..., float]
    ) -> bool:
        key, better = _site_key(planet, site), False

        def revised(page: Entry) -> Entry:
            nonlocal better
            results = getattr(page, field)
            better = key not in results or best(results[key], result) != results[key]
            return replace(page, **{field: results | {key: result}}) if better else page

        self._revise(planet.seed, revised)
        return better

    def _revise(self, seed: Seed, revised: Callable[[Entry], Entry]) -> None:
        key = str(parse_seed(seed))
        self._change(
            lambda book: book.planets.update({key: revised(book.planets.get(key, Entry()))})
        )

    def _change(self, change: Callable[[Book], None]) -> None:
        """Makes it to the file as that is now, since another window may have written."""
        change(self._read())
        if not (path := self._path):
            return
        self._unsaved.append(change)
        try:
            with locked(path):
                self._book = load(path)
                for unsaved in self._unsaved:
                    unsaved(self._book)
                save(path, self._book)
        except FlybyError as error:
            self._tell(error)
        else:
            self._unsaved, self._troubled = [], False

    def _read(self) -> Book:
        if self._unread and self._path:
            self._unread = False
            try:
                self._book = load(self._path)
            except FlybyError as error:
                self._tell(error)
        return self._book

    def _tell(self, error: FlybyError) -> None:
        cure = (
            "Mend it, or set it aside with `flyby planet --new-logbook`. Until then"
            if isinstance(error, SlipError)
            else "The logbook is left as it is, and"
        )
        if not self._troubled:
            self.notices.append(f"{error} {cure} this journey is not saved.")
        self._troubled = True


def _site_key(planet: "Planet", site: "Site") -> str:
    """A rocket of another radius has other sites."""
    return f"{planet.sites.index(site)}@{planet.rocket_radius!r}"
