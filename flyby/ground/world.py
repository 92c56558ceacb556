"""The world: an endless landscape that is grown a little at a time, as it is asked for."""

import math
from collections.abc import Sequence
from itertools import product
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.errors import InputError
from flyby.base.seeds import Seed, parse_seed
from flyby.ground.cache import Tiles
from flyby.ground.checks import finite, whole
from flyby.ground.description import Description
from flyby.ground.fractal.erosion.regime import FLOW, FLOW_STEPS
from flyby.ground.fractal.steps import growth_steps
from flyby.ground.grid import Floats, Heights
from flyby.ground.grown import Grown, is_eroded
from flyby.ground.source import Source
from flyby.ground.surface import Surface
from flyby.ground.terrains.builtin import TOUR
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.lookup import TerrainLike, find_route
from flyby.ground.terrains.route import FARTHEST_CURVE, Route, shares_at, stretches

if TYPE_CHECKING:
    from flyby.ground.heightmap.source import Surveyed

__all__ = ["LARGEST_TILE", "LONGEST_STEP", "Heights", "World", "world_of", "world_over"]

PathName = str | PathLike[str]

LARGEST_TILE = 16385  # samples a side
LONGEST_STEP = 65536
_GROWN = 1056  # samples a side of a tile whose water and soil are held at once
_MOST_ROWS = 2**24  # 32 GiB of them
_EDGE = 2 * FARTHEST_CURVE * SPACING  # which leaves a flight from the farthest start room to go on


def _all(name: str, values: Any) -> Floats:
    if values.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold real numbers, not {values.dtype.name}.")
    numbers: Floats = values.astype(float)
    for extreme in (numbers.min(initial=0.0), numbers.max(initial=0.0)):
        finite(name, float(extreme), _EDGE)
    return numbers


def _places(x: Any, distance: Any, names: tuple[str, str] = ("x", "distance")) -> list[Floats]:
    try:
        both = np.broadcast_arrays(x, distance)
    except ValueError:
        raise InputError(f"{' and '.join(names)} must have shapes that broadcast.") from None
    if both[0].ndim:
        return list(map(_all, names, both))
    return [np.array(finite(*pair, _EDGE)) for pair in zip(names, (x, distance), strict=True)]


def _plain(values: Floats) -> Floats | float:
    return values if values.ndim else float(values)


class World:
    """The landscape that a terrain and a seed make. It never changes.

    `terrain` is a built-in name, the path of a TOML file, a Terrain or a Route. Curve `k` lies
    across the flight at distance `51 * k`. Curves, strips, rows and colours are those of the home
    lane, `x` from 0 to 512. Beyond it lies open land that never repeats, or with `wraps=True` the
    home lane again and again.
    """

    def __init__(
        self, terrain: TerrainLike | Route = TOUR, seed: Seed = 0, *, wraps: bool = False
    ) -> None:
        if not isinstance(wraps, bool | np.bool_):
            raise InputError(f"wraps must be True or False, not {wraps!r:.40}.")
        route = find_route(terrain)
        self.__setstate__(Description(parse_seed(seed), route, bool(wraps)))

    @classmethod
    def from_heightmap(
        cls,
        source: PathName | Sequence[PathName] | ArrayLike,
        terrain: TerrainLike | None = None,
        seed: Seed = 0,
        *,
        spacing: float | None = None,
        heights: tuple[float, float] | None = None,
        feet: bool = False,
        exaggerate: float = 1.0,
        detail: float = 1.0,
        image: PathName | None = None,
        sea: float | None = None,
    ) -> "World":
        """Ground from elevation files, a folder of them, or an array of metres with north on top.

        `terrain` gives the paint and the kind of detail. `spacing` is the metres between samples,
        `heights` those of a picture's black and white, and `sea` those of the sea's level. What
        neither they nor the file say is guessed, and the guess is printed.
        """
        from flyby.ground.heightmap.options import Options
        from flyby.ground.heightmap.source import describe

        options = Options(spacing, heights, feet, exaggerate, detail, sea)
        return world_of(describe(source, terrain, seed, options, image))

    def __repr__(self) -> str:
        heightmap = self.description.heightmap
        kind = f", over {heightmap.name}" if heightmap else ", wraps" if self.wraps else ""
        return f"<World {self.terrain_at(0).name}, seed {self.seed!r}{kind}>"

    def _repr_png_(self) -> bytes:
        if self.description.heightmap:
            from flyby.ground.heightmap import portrait as surveyed

            return surveyed.portrait(self._surveyed("a map"))
        from flyby.ground.fractal.portrait import portrait

        return portrait(self._grown("a portrait"))

    def __getstate__(self) -> Description:
        return self.description

    def __setstate__(self, description: Description) -> None:
        if description.heightmap:
            from flyby.ground.heightmap import source

            self._stand_on(source.Surveyed(description))
        else:
            self._stand_on(Grown(description))

    def _stand_on(self, source: "Grown | Surveyed") -> None:
        self._source, self._tiles = source, Tiles(source)
        self._surface = Surface(self._tiles)

    @property
    def source(self) -> Source:
        """For flyby's own use: the ground at any level of detail."""
        return self._source

    @property
    def tiles(self) -> Tiles:
        """For flyby's own use: this world's share of the cache."""
        return self._tiles

    @property
    def description(self) -> Description:
        """For flyby's own use: what to compare or to store."""
        return self._source.description

    @property
    def seed(self) -> Seed:
        return self.description.seed

    @property
    def route(self) -> Route:
        return self.description.route

    @property
    def wraps(self) -> bool:
        return self.description.wraps

    @property
    def metres(self) -> float:
        """Metres to a unit. Fractal land has no true size, and is exported with 1."""
        return self.description.heightmap.metres if self.description.heightmap else 1.0

    @overload
    def locate(self, latitude: float, longitude: float) -> tuple[float, float]: ...
    @overload
    def locate(self, latitude: ArrayLike, longitude: ArrayLike) -> tuple[Floats, Floats]: ...
    def locate(self, latitude: Any, longitude: Any) -> Any:
        """The `x` and distance of a place on a georeferenced heightmap. Broadcast."""
        degrees = _places(latitude, longitude, ("latitude", "longitude"))
        return tuple(map(_plain, self._surveyed("locate").locate(*degrees)))

    @overload
    def elevation(self, x: float, distance: float) -> float: ...
    @overload
    def elevation(self, x: ArrayLike, distance: ArrayLike) -> Floats: ...
    def elevation(self, x: Any, distance: Any) -> Any:
        """A heightmap's ground in its file's metres, never exaggerated. Broadcast."""
        return _plain(self._surveyed("elevation").elevation(*_places(x, distance)))

    def vertices(self, k: int) -> Floats:
        """(7, 2): the sample position and the height of each vertex of curve `k`, left to right."""
        placed = self._grown("vertices").vertices(self._curve(k))
        positions = np.sort(placed[:, 0].astype(int) % SAMPLES)
        return np.stack([positions, self.curve(k)[positions]], axis=1)

    def curve(self, k: int) -> Heights:
        """(512,): the ground along curve `k`, sea bed included."""
        heights: Heights = self.rows(self._curve(k) * SPACING, 1)[0]
        return heights

    def steps(self, k: int) -> dict[str, Heights]:
        """Curve `k` as it grows: the outline, each round of displacement, each relief, erosion."""
        return growth_steps(self._grown("steps"), self.route, self._curve(k))

    def strip(self, k: int) -> Heights:
        """(52, 512): curve `k`, the 50 inter-curves, and curve `k + 1`."""
        return self.rows(self._curve(k) * SPACING, SPACING + 1)

    def rows(self, first: int, count: int) -> Heights:
        """(count, 512): the ground at each whole distance from `first` on."""
        return self._surface.rows(self._row("first", first), whole("count", count, 1, _MOST_ROWS))

    def colours(self, first: int, count: int) -> Floats:
        """(count, 512, 4): linear RGB of those rows, water included, and the surface's grain."""
        first, count = self._row("first", first), whole("count", count, 1, _MOST_ROWS)
        if isinstance(self._source, Grown):
            return self._source.colours(self.rows(first - 1, count + 2), first)
        patch = self._source.patch(-1, first - 1, SAMPLES + 2, count + 2)
        colours: Floats = self._source.paint(patch, 0, first, 1)[0].astype(float)
        return colours

    def tile(self, x: int, distance: int, size: int, step: int = 1) -> Heights:
        """(size, size): [j, i] is the ground at `x + i * step`, `distance + j * step`, exactly."""
        size, step = whole("size", size, 1, LARGEST_TILE), whole("step", step, 1, LONGEST_STEP)
        x, distance = whole("x", x, -_EDGE, _EDGE), self._row("distance", distance)
        ground = np.empty((size, size), np.float32)
        for j, i in product(range(0, size, _GROWN), repeat=2):
            part = ground[j : j + _GROWN, i : i + _GROWN]
            corner = x + i * step, distance + j * step
            part[:] = self._source.patch(*corner, part.shape[1], len(part), step).ground
        return ground

    @overload
    def height(self, x: float, distance: float) -> float: ...
    @overload
    def height(self, x: ArrayLike, distance: ArrayLike) -> Floats: ...
    def height(self, x: Any, distance: Any) -> Any:
        """The surface that is drawn at a place: the ground, or the water above it.

        Arrays of places are broadcast together, and give an array.
        """
        if type(x) is float is type(distance) and abs(x) + abs(distance) <= _EDGE:
            return self._surface.height(x, distance)
        if not (isinstance(x, float | int) and isinstance(distance, float | int)):
            return _plain(self._surface.heights(*_places(x, distance))[0])
        return self._surface.height(self._x("x", x), finite("distance", distance, _EDGE))

    @overload
    def water(self, x: float, distance: float) -> float: ...
    @overload
    def water(self, x: ArrayLike, distance: ArrayLike) -> Floats: ...
    def water(self, x: Any, distance: Any) -> Any:
        """The water's surface at a place, or NaN where it is dry. Broadcast, like `height`."""
        heights, wet = self._surface.heights(*_places(x, distance))
        return _plain(np.where(wet, heights, np.nan))

    @overload
    def flow(self, x: float, distance: float) -> float: ...
    @overload
    def flow(self, x: ArrayLike, distance: ArrayLike) -> Floats: ...
    def flow(self, x: Any, distance: Any) -> Any:
        """The area that drains through a place, in square units. Broadcast, like `height`."""
        if not is_eroded(self._source):
            raise InputError("flow is known only in open land whose terrain has erosion above 0.")
        xs, distances = _places(x, distance)
        return _plain(np.asarray(2.0 ** (self._surface.soil(xs, distances, FLOW) / FLOW_STEPS)))

    def highest(self, left: float, right: float, near: float, far: float) -> float:
        """No surface within this rectangle is higher."""
        west, east = math.floor(self._x("left", left)), math.ceil(self._x("right", right))
        first, last = math.floor(finite("near", near, _EDGE)), math.ceil(finite("far", far, _EDGE))
        if west > east or first > last:
            raise InputError("left must not lie right of right, nor near beyond far.")
        east = min(east, west + SAMPLES) if self.wraps else east
        if max(east - west, SAMPLES) * max(last - first, SAMPLES) > _MOST_ROWS * SAMPLES:
            raise InputError(f"the rectangle must hold at most {_MOST_ROWS * SAMPLES:,} samples.")
        return self._surface.highest(west, east, first, last)

    def valley(self, distance: float) -> float:
        """The `x` of the gorge or the main valley: a smooth line, not wrapped."""
        return self._source.valley(finite("distance", distance, _EDGE))

    def blend_at(self, distance: float) -> list[tuple[Terrain, float]]:
        """The terrains at a distance, each with its share of the home lane's ground."""
        curve = finite("distance", distance, _EDGE) / SPACING
        if len(found := stretches(self.route, curve, curve)) == 1:
            return [(found[0][0], 1.0)]
        shares = shares_at(self.route, np.array([curve]))
        return [(terrain, share.item()) for terrain, share in shares]

    def terrain_at(self, distance: float) -> Terrain:
        """The terrain with the largest share at a distance."""
        return max(self.blend_at(distance), key=lambda pair: pair[1])[0]

    def _grown(self, what: str) -> Grown:
        if not isinstance(self._source, Grown):
            raise InputError(
                f"{what} is for fractal land: a heightmap does not grow from vertices."
            )
        return self._source

    def _surveyed(self, what: str) -> "Surveyed":
        if isinstance(self._source, Grown):
            raise InputError(f"{what} needs real ground: make the world with World.from_heightmap.")
        return self._source

    def _curve(self, k: object) -> int:
        return self._row("a curve's number", whole("a curve's number", k) * SPACING) // SPACING

    def _row(self, name: str, value: object) -> int:
        row = whole(name, value)
        if period := self.description.period:
            return row % period
        if abs(row) > _EDGE:
            raise InputError(f"the world ends {FARTHEST_CURVE:,} curves from its start.")
        return row

    def _x(self, name: str, value: object) -> float:
        return finite(name, value, math.inf if self.wraps else _EDGE)


def world_of(description: Description) -> World:
    world = World.__new__(World)
    world.__setstate__(description)
    return world


def world_over(source: Grown) -> World:
    world = World.__new__(World)
    world._stand_on(source)
    return world
