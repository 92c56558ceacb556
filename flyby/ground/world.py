"""The world: an endless landscape that is grown a little at a time, as it is asked for."""

import math
from functools import lru_cache, partial
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.errors import InputError
from flyby.base.seeds import Seed, parse_seed
from flyby.ground.cache import HeightCache
from flyby.ground.checks import finite, whole
from flyby.ground.fractal.land import Land
from flyby.ground.fractal.noise import spline
from flyby.ground.fractal.steps import growth_steps
from flyby.ground.grid import Floats, Heights
from flyby.ground.source import Source
from flyby.ground.terrains.builtin import TOUR
from flyby.ground.terrains.kind import VALLEY, Terrain
from flyby.ground.terrains.lookup import TerrainLike, find_route
from flyby.ground.terrains.route import FARTHEST_CURVE, Route, shares_at

__all__ = ["BLOCK", "LARGEST_TILE", "LONGEST_STEP", "Heights", "World"]

BLOCK = 17  # rows grown in one go: a third of a pair, so that no frame pays for a whole one
LARGEST_TILE = 16385  # samples a side
LONGEST_STEP = 65536
_KEPT_BLOCKS = 192
_MOST_ROWS = 2**24  # 32 GiB of them
_EDGE = 2 * FARTHEST_CURVE * SPACING  # which leaves a flight from the farthest start room to go on


def _grow_block(land: Land, index: int) -> Heights:
    return land.ground(0, index * BLOCK, SAMPLES, BLOCK)


def _all(name: str, values: Any) -> Floats:
    if values.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold real numbers, not {values.dtype.name}.")
    numbers: Floats = values.astype(float)
    for extreme in (numbers.min(initial=0.0), numbers.max(initial=0.0)):
        finite(name, float(extreme), _EDGE)
    return numbers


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
        self._route = find_route(terrain)
        self._seed = parse_seed(seed)
        self._wraps = bool(wraps)
        self._land = Land(self._route, self._seed, self._wraps)
        self._surface = HeightCache(self._land, self._wraps)
        self._block = lru_cache(_KEPT_BLOCKS)(partial(_grow_block, self._land))

    def __repr__(self) -> str:
        kind = ", wraps" if self._wraps else ""
        return f"<World {self.terrain_at(0).name}, seed {self._seed!r}{kind}>"

    def _repr_png_(self) -> bytes:
        from flyby.ground.fractal.portrait import portrait

        return portrait(self._land)

    def __getstate__(self) -> dict[str, Any]:
        return {"_route": self._route, "_seed": self._seed, "_wraps": self._wraps}

    def __setstate__(self, state: dict[str, Any]) -> None:
        World.__init__(self, state["_route"], state["_seed"], wraps=state["_wraps"])

    @property
    def source(self) -> Source:
        """For flyby's own use: the ground at any level of detail."""
        return self._land

    @property
    def seed(self) -> Seed:
        return self._seed

    @property
    def route(self) -> Route:
        return self._route

    @property
    def wraps(self) -> bool:
        return self._wraps

    def vertices(self, k: int) -> Floats:
        """(7, 2): the sample position and the height of each vertex of curve `k`, left to right."""
        positions = np.sort(self._land.vertices(self._curve(k))[:, 0].astype(int) % SAMPLES)
        return np.stack([positions, self.curve(k)[positions]], axis=1)

    def curve(self, k: int) -> Heights:
        """(512,): the ground along curve `k`, sea bed included."""
        heights: Heights = self.rows(self._curve(k) * SPACING, 1)[0]
        return heights

    def steps(self, k: int) -> dict[str, Heights]:
        """Curve `k` as it grows: the outline, each round of displacement, then each relief."""
        return growth_steps(self._land, self._route, self._curve(k))

    def strip(self, k: int) -> Heights:
        """(52, 512): curve `k`, the 50 inter-curves, and curve `k + 1`."""
        return self.rows(self._curve(k) * SPACING, SPACING + 1)

    def rows(self, first: int, count: int) -> Heights:
        """(count, 512): the ground at each whole distance from `first` on."""
        start, skip = divmod(self._row("first", first), BLOCK)
        count = whole("count", count, 1, _MOST_ROWS)
        blocks = [self._block(start + i) for i in range((skip + count - 1) // BLOCK + 1)]
        return np.concatenate(blocks)[skip : skip + count]

    def colours(self, first: int, count: int) -> Floats:
        """(count, 512, 4): linear RGB of those rows, water included, and the surface's grain."""
        first, count = self._row("first", first), whole("count", count, 1, _MOST_ROWS)
        return self._land.colours(self.rows(first - 1, count + 2), first)

    def tile(self, x: int, distance: int, size: int, step: int = 1) -> Heights:
        """(size, size): [j, i] is the ground at `x + i * step`, `distance + j * step`, exactly."""
        size, step = whole("size", size, 1, LARGEST_TILE), whole("step", step, 1, LONGEST_STEP)
        x, distance = whole("x", x, -_EDGE, _EDGE), self._row("distance", distance)
        return self._land.ground(x, distance, size, size, step)

    @overload
    def height(self, x: float, distance: float) -> float: ...
    @overload
    def height(self, x: ArrayLike, distance: ArrayLike) -> Floats: ...
    def height(self, x: Any, distance: Any) -> Any:
        """The surface that is drawn at a place: the ground, or the water above it.

        Arrays of places are broadcast together, and give an array.
        """
        plain = isinstance(x, float | int) and isinstance(distance, float | int)
        if not plain:
            try:
                xs, distances = np.broadcast_arrays(x, distance)
            except ValueError:
                raise InputError("x and distance must have shapes that broadcast.") from None
            if xs.ndim:
                return self._surface.heights(_all("x", xs), _all("distance", distances))
        return self._surface.height(self._x("x", x), finite("distance", distance, _EDGE))

    def highest(self, left: float, right: float, near: float, far: float) -> float:
        """No surface within this rectangle is higher."""
        west, east = math.floor(self._x("left", left)), math.ceil(self._x("right", right))
        first, last = math.floor(finite("near", near, _EDGE)), math.ceil(finite("far", far, _EDGE))
        if west > east or first > last:
            raise InputError("left must not lie right of right, nor near beyond far.")
        east = min(east, west + SAMPLES) if self._wraps else east
        if max(east - west, SAMPLES) * max(last - first, SAMPLES) > _MOST_ROWS * SAMPLES:
            raise InputError(f"the rectangle must hold at most {_MOST_ROWS * SAMPLES:,} samples.")
        return self._surface.highest(west, east, first, last)

    def valley(self, distance: float) -> float:
        """The `x` of the gorge or the main valley: a smooth line, not wrapped."""
        k, t = divmod(finite("distance", distance, _EDGE) / SPACING, 1.0)
        a, b, c, d = (self._land.vertices(int(k) + i).item(VALLEY, 0) for i in (-1, 0, 1, 2))
        return spline(a, b, c, d, t)

    def blend_at(self, distance: float) -> list[tuple[Terrain, float]]:
        """The terrains at a distance, each with its share of the home lane's ground."""
        shares = shares_at(self._route, np.array([finite("distance", distance, _EDGE) / SPACING]))
        return [(terrain, share.item()) for terrain, share in shares]

    def terrain_at(self, distance: float) -> Terrain:
        """The terrain with the largest share at a distance."""
        return max(self.blend_at(distance), key=lambda pair: pair[1])[0]

    def _curve(self, k: object) -> int:
        return self._row("a curve's number", whole("a curve's number", k) * SPACING) // SPACING

    def _row(self, name: str, value: object) -> int:
        row = whole(name, value)
        if self._route.period:
            return row % (self._route.period * SPACING)
        if abs(row) > _EDGE:
            raise InputError(f"the world ends {FARTHEST_CURVE:,} curves from its start.")
        return row

    def _x(self, name: str, value: object) -> float:
        return finite(name, value, math.inf if self._wraps else _EDGE)
