"""The ground of a landing: open country with beacons, a funnel, a canyon, and the site."""

from dataclasses import dataclass, replace
from typing import Any

from flyby.base.constants import SPACING
from flyby.base.seeds import seed_key
from flyby.flight.course import Course
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.kind import VALLEY, Palette, Terrain
from flyby.ground.terrains.route import BLEND, Leg
from flyby.ground.world import World
from flyby.model.moment import Place
from flyby.planet.palette import PALETTES
from flyby.planet.planet import Planet, Site

FIRST_RUN = 30  # curves before the first funnel: with it, about 24 s at cruising speed
_BEACON_CURVES = (range(13, 17), range(21, 26), range(30, 35))  # among which each one stands
_TOUR_STAY = 12  # curves
_SOILS = ("shore", "low", "patches", "high", "scree", "snow")

# What the canyon turns into, by the site's kind: half the width of its floor and between its rims,
# the heights from left to right, and other changes.
_SITES: dict[str, tuple[float, float, tuple[float, ...], dict[str, Any]]] = {
    "summit": (26, 90, (12, 30, 90, 96, 90, 30, 12), {"terraces": 0.3, "ridges": 12}),
    "valley": (
        70,
        170,
        (92, 70, 5, -5, 5, 70, 92),
        {"terraces": 0.2, "rounding": 1.0, "ridges": 16},
    ),
    "plain": (70, 150, (12, 9, 6, 5, 6, 9, 12), {"terraces": 0.0, "ridges": 0, "crags": 0}),
    "overhang": (
        24,
        46,
        (170, 160, 22, 18, 14, -6, -12),
        {"terraces": 1.0, "crags": 8, "meander": 0},
    ),
    "cave": (24, 44, (200, 195, 2, -6, 2, 195, 200), {"terraces": 0.3, "crags": 7, "meander": 12}),
}


@dataclass(frozen=True)
class Run:
    """One funnel, its canyon, and the site. All but the legs are distances."""

    legs: tuple[Leg, ...]
    funnel: float
    mouth: float  # where the funnel has become the canyon
    exit: float  # where the canyon begins to turn into the site
    end: float


def _between(easy: float, hard: float, difficulty: float) -> float:
    return round(easy + (hard - easy) * difficulty, 1)


def _gorge(terrain: Terrain, middle: float, floor: float, rim: float) -> Terrain:
    """The terrain with its gorge moved, and with these half widths."""
    inner = [middle + offset for offset in (-rim, -floor, 0.0, floor, rim)]
    return replace(terrain, positions=(min(20, inner[0] - 8), *inner, max(491, inner[-1] + 8)))


def _rocky(home: Terrain, climate: str | None) -> Palette:
    """A terrain's colours on a canyon's walls. A climate's rock is that seen from orbit."""
    colours = replace(home.colours, cliff_slope=0.85, strata=max(home.colours.strata, 0.85))
    if climate is None:
        return colours
    tints = PALETTES[climate]
    rock = _mixed(tints.dark_rock, tints.pale_rock)
    return replace(colours, rock=rock, layers=tints.pale_rock.lower(), high_from=60.0)


def _sunless(colours: Palette, climate: str) -> Palette:
    """Bare rock, round water that glows as the planet's core does."""
    paints: dict[str, Any] = dict.fromkeys(_SOILS, colours.rock)
    paints["deep"] = paints["shallow"] = PALETTES[climate].core.lower()
    return replace(colours, glow=0.4, wooded=0.0, ripples=0.0, **paints)


def _mixed(dark: str, pale: str) -> str:
    pairs = zip(bytes.fromhex(dark[1:]), bytes.fromhex(pale[1:]), strict=True)
    return "#" + bytes((3 * a + b) // 4 for a, b in pairs).hex()


class Approach:
    """The planet and the site decide everything here, but for `terrains` of the user's own."""

    def __init__(self, planet: Planet, site: Site, terrains: tuple[Terrain, ...] = ()) -> None:
        key = seed_key(planet.seed, f"approach {planet.sites.index(site)}")
        # Water must not move a course, or the logbook's times would be for other ground.
        country = terrains or (TERRAINS[planet.climate],)
        self._country = tuple(replace(terrain, erosion=0.0) for terrain in country)
        hard, canyon = site.difficulty, TERRAINS["canyon"]
        middle = 256.0 + (1 if key & 1 else -1) * _between(5, 70, hard)
        canyon = replace(
            canyon,
            # Slow swings are easy to follow, and too wide for any straight line to get through.
            meander=_between(110, 46, hard),
            bend=_between(780, 280, hard),
            ceiling=58.0,
            erosion=0.0,
            colours=_rocky(self._country[0], None if terrains else planet.climate),
        )
        self._canyon = _gorge(canyon, middle, _between(33, 23, hard), _between(70, 64, hard))
        self._funnel = _gorge(replace(canyon, name="funnel", ceiling=110.0), middle, 95.0, 140.0)
        self._length = round(_between(44, 62, hard))

        floor, rim, heights, changes = _SITES[site.kind]
        ground = replace(canyon, name=site.kind, heights=heights, **changes)
        if site.kind == "cave":
            ground = replace(ground, colours=_sunless(ground.colours, planet.climate))
        self._site = self._beyond = _gorge(ground, middle, floor, rim)
        if site.kind == "summit":
            self._beyond = self._country[0]
        elif site.kind == "cave":  # it closes to a crack
            self._beyond = _gorge(ground, middle, 13.0, 32.0)

    def overland(self, curve: int = 0) -> Leg:
        return Leg(curve, self._country, _TOUR_STAY)

    def run(self, curve: int) -> Run:
        """A funnel that begins at a curve."""
        narrows = curve + BLEND + 1
        mouth = narrows + BLEND + 1
        opens = mouth + self._length
        end = opens + BLEND + 3
        legs = (
            Leg(curve, (self._funnel,)),
            Leg(narrows, (self._canyon,)),
            Leg(opens, (self._site,)),
            Leg(end - 2, (self._beyond,)),
        )
        return Run(legs, *(float(at * SPACING) for at in (curve + 4, mouth, opens + 1, end)))

    def rerun(self, curve: int) -> Run:
        """Open country from a curve, and then another funnel."""
        run = self.run(curve + BLEND)
        return replace(run, legs=(self.overland(curve), *run.legs))

    def in_gorge(self, aside: float, altitude: float) -> bool:
        """`aside` is from the gorge's middle."""
        canyon = self._canyon
        half_width = canyon.positions[VALLEY + 2] - canyon.positions[VALLEY]
        return abs(aside) < half_width and altitude < canyon.heights[VALLEY + 2] - 8.0


def beacons(world: World) -> list[Place]:
    """On the autopilot's line, each as far to one side of the one before as can be."""
    course, x, places = Course(world), world.valley(0.0), []
    for curves in _BEACON_CURVES:
        _, distance = max((abs(world.valley(k * SPACING) - x), k * SPACING) for k in curves)
        x, altitude = course.point(distance)
        places.append((round(x, 1), round(altitude, 1), float(distance)))
    return places
