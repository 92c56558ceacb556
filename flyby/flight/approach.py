"""The ground of a landing: changing terrain, a funnel, and a canyon as hard as the site."""

from dataclasses import dataclass, replace

from flyby.base.constants import SPACING
from flyby.base.seeds import seed_key
from flyby.planet.planet import Planet, Site
from flyby.planet.traits import CLIMATES
from flyby.terrain.builtin import TERRAINS
from flyby.terrain.kind import VALLEY, Terrain
from flyby.terrain.route import BLEND, Leg

FIRST_RUN = 104  # curves before the first funnel: with it, about a minute at cruising speed
_LEGS = 4


@dataclass(frozen=True)
class Run:
    """One funnel and its canyon."""

    legs: tuple[Leg, ...]
    mouth: float  # the distance at which the funnel has become the canyon
    end: float


def _between(easy: float, hard: float, difficulty: float) -> float:
    return round(easy + (hard - easy) * difficulty, 1)


def _gorge(terrain: Terrain, middle: float, floor: float, rim: float) -> Terrain:
    """The terrain with its gorge moved, and with these half widths."""
    left, *_, right = terrain.positions
    inner = (middle + offset for offset in (-rim, -floor, 0.0, floor, rim))
    return replace(terrain, positions=(left / 4, *inner, 511 - (511 - right) / 4))


class Approach:
    """The planet and the site decide everything here."""

    def __init__(self, planet: Planet, site: Site) -> None:
        self._key = seed_key(planet.seed, f"approach {planet.sites.index(site)}")
        self._home = TERRAINS[planet.climate]
        hard, canyon = site.difficulty, TERRAINS["canyon"]
        middle = 256.0 + (1 if self._key & 1 else -1) * _between(45, 75, hard)
        canyon = replace(
            canyon,
            meander=_between(0.75 * canyon.meander, 1.05 * canyon.meander, hard),
            bend=_between(1.2 * canyon.bend, 0.92 * canyon.bend, hard),
            ceiling=58.0,
        )
        self._canyon = _gorge(canyon, middle, _between(33, 23, hard), _between(80, 64, hard))
        self._funnel = _gorge(replace(canyon, name="funnel", ceiling=110.0), middle, 95.0, 140.0)
        heights = [canyon.heights[1]] * len(canyon.heights)
        heights[VALLEY] -= 6.0
        self._headwall = replace(self._canyon, heights=tuple(heights), ceiling=110.0)
        self._length = round(_between(36, 64, hard))

    def overland(self) -> tuple[Leg, ...]:
        """The planet's own terrain, two others, and its own again."""
        others = [TERRAINS[name] for name in CLIMATES if name != self._home.name]
        first = others.pop((self._key >> 8) % len(others))
        order = (self._home, first, others[(self._key >> 16) % len(others)], self._home)
        return tuple(Leg(i * FIRST_RUN // _LEGS, (terrain,)) for i, terrain in enumerate(order))

    def run(self, curve: int) -> Run:
        """A funnel that begins at a curve."""
        narrows = curve + BLEND + 1
        mouth = narrows + BLEND + 1
        end = mouth + self._length
        legs = (
            Leg(curve, (self._funnel,)),
            Leg(narrows, (self._canyon,)),
            Leg(end - 2, (self._headwall,)),
        )
        return Run(legs, float(mouth * SPACING), float(end * SPACING))

    def rerun(self, curve: int) -> Run:
        """Open country from a curve, and then another funnel."""
        run = self.run(curve + 2 * BLEND)
        return replace(run, legs=(Leg(curve, (self._home,)), *run.legs))

    def in_gorge(self, aside: float, altitude: float) -> bool:
        """`aside` is from the gorge's middle."""
        canyon = self._canyon
        half_width = canyon.positions[VALLEY + 2] - canyon.positions[VALLEY]
        return abs(aside) < half_width and altitude < canyon.heights[VALLEY + 2] - 8.0
