"""What the orbit view and the galaxy map show in one frame."""

import math
from dataclasses import dataclass, field, replace

from flyby.base.size import Size
from flyby.planet.galaxy import Star
from flyby.planet.planet import Planet

Point = tuple[float, float]

HALF_VIEW = 1.5  # planet or map units from the middle to the nearer edge, at zoom 1
MIN_ZOOM = 0.5
MAX_ZOOM = 24.0
WORLD_RADIUS = 0.125  # of a planet on the map, in map units


@dataclass(frozen=True)
class Viewport:
    """A window on the plane. The plane's y points up; pixels count from the top left."""

    centre: Point = (0.0, 0.0)
    zoom: float = 1.0

    def scale(self, size: Size) -> float:
        """Pixels per unit. A minimised window counts as one pixel."""
        return self.zoom * max(min(size), 1) / (2 * HALF_VIEW)

    def to_pixels(self, point: Point, size: Size) -> Point:
        """Where a point of the plane appears."""
        scale = self.scale(size)
        return (
            size[0] / 2 + (point[0] - self.centre[0]) * scale,
            size[1] / 2 - (point[1] - self.centre[1]) * scale,
        )

    def from_pixels(self, pixel: Point, size: Size) -> Point:
        """The point of the plane under a pixel."""
        scale = self.scale(size)
        return (
            self.centre[0] + (pixel[0] - size[0] / 2) / scale,
            self.centre[1] - (pixel[1] - size[1] / 2) / scale,
        )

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


@dataclass(frozen=True)
class OrbitView:
    """A planet from space. `selected` indexes its sites; `clock` is in seconds."""

    planet: Planet
    viewport: Viewport = field(default_factory=Viewport)
    edges: bool = False
    selected: int | None = None
    clock: float = 0.0


@dataclass(frozen=True)
class GalaxyView:
    """The map. `selected` indexes `stars`; `clock` is in seconds."""

    stars: tuple[Star, ...]
    viewport: Viewport = field(default_factory=Viewport)
    selected: int | None = None
    clock: float = 0.0
