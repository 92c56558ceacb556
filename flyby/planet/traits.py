"""What a seed says about a planet before any of its geometry is made."""

from dataclasses import dataclass, field

from flyby.base.seeds import Seed
from flyby.ground.terrains.kind import Terrain
from flyby.model.races import RACES
from flyby.planet.chance import pick, uniform
from flyby.planet.palette import PALETTES, Tints, tints_of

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
    # Other ground that the player has flown there. It changes the planet's paint, and no shape.
    land: Terrain | None = field(default=None, kw_only=True, compare=False, repr=False)

    @property
    def scenery(self) -> str:
        return self.land.name if self.land else self.climate

    @property
    def tints(self) -> Tints:
        return tints_of(self.land) if self.land else PALETTES[self.climate]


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
