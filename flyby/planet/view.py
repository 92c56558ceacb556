"""What the orbit view and the galaxy map show in one frame."""

import cmath
import math
from dataclasses import dataclass, field, replace

from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.model.frame import SpaceView
from flyby.planet.galaxy import Star
from flyby.planet.planet import Planet

Point = tuple[float, float]

HALF_VIEW = 1.5  # planet or map units from the middle to the nearer edge, at zoom 1
MIN_ZOOM = 0.5
MAX_ZOOM = 24.0
CRACKING = 0.9  # seconds from the order to destroy a planet until it bursts
WORLD_RADIUS = 0.125  # of a planet on the map, in map units


@dataclass(frozen=True)
class Viewport:
    """A window on the plane. The plane's y points up; pixels count from the top left."""

    centre: Point = (0.0, 0.0)
    zoom: float = 1.0
    up: Point = (0.0, 1.0)  # the direction in the plane that points to the top of the picture

    def scale(self, size: Size) -> float:
        """Pixels per unit. A minimised window counts as one pixel."""
        return self.zoom * max(min(size), 1) / (2 * HALF_VIEW)

    def to_pixels(self, point: Point, size: Size) -> Point:
        """Where a point of the plane appears."""
        seen = (complex(*point) - complex(*self.centre)) * self._turn * self.scale(size)
        return size[0] / 2 + seen.real, size[1] / 2 - seen.imag

    def from_pixels(self, pixel: Point, size: Size) -> Point:
        """The point of the plane under a pixel."""
        seen = complex(pixel[0] - size[0] / 2, size[1] / 2 - pixel[1]) / self.scale(size)
        return point_of(complex(*self.centre) + seen / self._turn)

    def panned(self, delta_pixels: Point, size: Size) -> "Viewport":
        """The picture dragged by `delta_pixels`, but never so far that the planet is lost."""
        x, y = self.from_pixels(
            (size[0] / 2 - delta_pixels[0], size[1] / 2 - delta_pixels[1]), size
        )
        pull = HALF_VIEW / max(math.hypot(x, y), HALF_VIEW)
        return replace(self, centre=(x * pull, y * pull))

    def zoomed(self, factor: float, about_pixel: Point, size: Size) -> "Viewport":
        """The picture magnified by `factor`, with what is under `about_pixel` staying there."""
        closer = replace(self, zoom=min(max(self.zoom * factor, MIN_ZOOM), MAX_ZOOM))
        x, y = closer.to_pixels(self.from_pixels(about_pixel, size), size)
        return closer.panned((about_pixel[0] - x, about_pixel[1] - y), size)

    def towards(self, other: "Viewport", share: float) -> "Viewport":
        """A share of a smooth move to another, with the pan in step with the zoom."""
        if share >= 1:
            return other
        share *= share * (3 - 2 * share)
        zoom = self.zoom * (other.zoom / self.zoom) ** share
        panned = share
        if not math.isclose(self.zoom, other.zoom):
            panned = (1 / zoom - 1 / self.zoom) / (1 / other.zoom - 1 / self.zoom)
        centre = complex(*self.centre) * (1 - panned) + complex(*other.centre) * panned
        turn = cmath.rect(1, share * cmath.phase(self._turn / other._turn))
        return Viewport(point_of(centre), zoom, point_of(complex(*self.up) * turn))

    @property
    def _turn(self) -> complex:
        return 1j / complex(*self.up)


def point_of(number: complex) -> Point:
    return number.real, number.imag


@dataclass(frozen=True)
class Lander:
    """The rocket as it is drawn."""

    place: Point
    nose: Point  # a direction
    stance: Point  # the way up from its feet, which follow a slope
    flame: float = 0.0  # its length in rocket radii
    path: tuple[Point, ...] = ()  # along which it would coast
    danger: float | None = None  # where that ends on the rock: 0 lands, 0.5 bounces, 1 wrecks
    wrecked: float | None = None  # seconds since


@dataclass(frozen=True)
class OrbitView(SpaceView):
    """A planet from space. `selected` indexes its sites; `clock` is in seconds."""

    planet: Planet
    viewport: Viewport = field(default_factory=Viewport)
    edges: bool = False
    selected: int | None = None
    clock: float = 0.0
    lander: Lander | None = None
    burst: float | None = None  # seconds since it was destroyed


@dataclass(frozen=True)
class GalaxyView(SpaceView):
    """The map. `selected` indexes `stars`; `clock` is in seconds."""

    stars: tuple[Star, ...]
    viewport: Viewport = field(default_factory=Viewport)
    selected: int | None = None
    clock: float = 0.0
    destroyed: frozenset[Seed] = frozenset()
