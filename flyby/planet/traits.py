"""What a seed says about a planet before any of its geometry is made."""

from dataclasses import dataclass

from flyby.base.seeds import Seed
from flyby.model.races import RACES
from flyby.planet.chance import pick, uniform

CLIMATES = ("plains", "mountains", "desert", "islands", "spires")

_DEFENDED_SHARE = 0.4

_OPENINGS = (
    "b",
    "br",
    "d",
    "dr",
    "g",
    "h",
    "k",
    "kr",
    "l",
    "m",
    "n",
    "p",
    "s",
    "t",
    "tr",
    "v",
    "z",
)
_VOWELS = ("a", "a", "e", "e", "i", "o", "o", "u")
_MIDDLES = ("b", "d", "l", "ld", "m", "n", "nd", "r", "rk", "rv", "sh", "th", "v", "x", "z")
_ENDINGS = ("a", "ax", "ea", "el", "eth", "ia", "ion", "is", "o", "on", "oon", "or", "um", "yx")


@dataclass(frozen=True)
class Traits:
    """A planet's name, who lives there, whether they shoot, and its main terrain."""

    name: str
    race: str
    defended: bool
    climate: str


def traits_of(seed: Seed) -> Traits:
    """The traits of the planet with this seed."""
    syllables = pick(seed, "syllables", (1, 1, 2))
    parts = [_OPENINGS, *[_VOWELS, _MIDDLES] * syllables, _ENDINGS]
    return Traits(
        name="".join(pick(seed, f"name {i}", part) for i, part in enumerate(parts)).capitalize(),
        race=pick(seed, "race", sorted(RACES)),
        defended=uniform(seed, "defended") < _DEFENDED_SHARE,
        climate=pick(seed, "climate", CLIMATES),
    )
