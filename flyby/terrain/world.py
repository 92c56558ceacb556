"""The world: an endless landscape that is grown a few rows at a time, as it is asked for."""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flyby.base.constants import SAMPLES, SPACING
from flyby.base.errors import InputError
from flyby.base.seeds import Seed, parse_seed, seed_key
from flyby.terrain.builtin import TOUR
from flyby.terrain.ground import MARGIN, grow_ground
from flyby.terrain.kind import VALLEY, Terrain
from flyby.terrain.lookup import TerrainLike, find_route
from flyby.terrain.noise import Floats, spline
from flyby.terrain.paint import paint_ground
from flyby.terrain.route import FARTHEST_CURVE, Route, shares_at
from flyby.terrain.vertices import place_vertices, track_vertices

Heights = NDArray[np.float32]
_Value = TypeVar("_Value")

BLOCK = 17  # rows grown in one go: a third of a pair, so that no frame pays for a whole one
_KEPT = 192  # blocks, and curves' vertices, that stay in memory


def _remembered(memory: dict[int, _Value], index: int, make: Callable[[int], _Value]) -> _Value:
    value = memory.get(index)
    if value is None:
        value = memory[index] = make(index)
        if len(memory) > _KEPT:
            memory.pop(next(iter(memory)), None)
    return value


class World:
    """The landscape that a terrain and a seed make. It never changes.

    `terrain` is a built-in name, the path of a TOML file, a Terrain or a Route. Curve `k` lies
    across the flight at distance `51 * k`, and everything wraps sideways at 512.
    """

    def __init__(
        self, terrain: TerrainLike | Route = TOUR, seed: Seed = 0, *, wraps: bool = True
    ) -> None:
        self._wraps = wraps
        self._lines: dict[int, Heights] = {}
        self._route = find_route(terrain)
        self._seed = parse_seed(seed)
        self._keys = {use: seed_key(self._seed, use) for use in ("vertices", "ground", "paint")}
        self._period = (self._route.period or 0) * SPACING
        self._placed: dict[int, Floats] = {}
        self._blocks: dict[int, Heights] = {}

    def __repr__(self) -> str:
        return f"<World {self.terrain_at(0).name}, seed {self._seed!r}>"

    @property
    def seed(self) -> Seed:
        return self._seed

    @property
    def wraps(self) -> bool:
        return self._wraps

    @property
    def route(self) -> Route:
        return self._route

    def vertices(self, k: int) -> Floats:
        """(7, 2): the sample position and the height of each vertex of curve `k`, left to right."""
        positions = np.sort(self._vertices(k)[:, 0].astype(int) % SAMPLES)
        return np.stack([positions, self.curve(k)[positions]], axis=1)

    def curve(self, k: int) -> Heights:
        """(512,): the ground along curve `k`, sea bed included."""
        heights: Heights = self.rows(operator.index(k) * SPACING, 1)[0]
        return heights

    def strip(self, k: int) -> Heights:
        """(52, 512): curve `k`, the 50 inter-curves, and curve `k + 1`."""
        return self.rows(operator.index(k) * SPACING, SPACING + 1)

    def rows(self, first: int, count: int) -> Heights:
        """(count, 512): the ground at each whole distance from `first` on."""
        start, skip = divmod(operator.index(first), BLOCK)
        if (count := operator.index(count)) < 1:
            raise InputError(f"count must be at least 1, not {count}.")
        blocks = [self._block(start + i) for i in range((skip + count - 1) // BLOCK + 1)]
        return np.concatenate(blocks)[skip : skip + count]

    def colours(self, first: int, count: int) -> Floats:
        """(count, 512, 4): linear RGB of those rows, water included, and the surface's grain."""
        first, count = operator.index(first), operator.index(count)
        rows = self.rows(first - 1, count + 2).astype(np.float64)
        first = self._in_period(first)
        colours = np.zeros((count, SAMPLES, 4))
        for terrain, share in shares_at(self._route, np.arange(first, first + count) / SPACING):
            paint = paint_ground(terrain.colours, rows, self._keys["paint"], first, self._period)
            colours += share[:, None, None] * paint
        return colours

    def tile(self, x: int, distance: int, size: int, step: int = 1) -> Heights:
        """(size, size): [j, i] is the ground at `x + i * step`, `distance + j * step`."""
        return self._grid(x, distance, size, size, step)

    def _grid(self, x: int, distance: int, width: int, length: int, step: int) -> Heights:
        columns = (x + step * np.arange(width)) % SAMPLES
        rows = range(distance, distance + step * length, step)
        if step == 1:
            return self.rows(distance, length)[:, columns]
        if len(self._lines) > 8192:
            self._lines = {}
        lines = self._lines
        for row in rows:
            if row not in lines:
                lines[row] = self._grow(self._in_period(row), 1)[0]
        return np.array([lines[row][columns] for row in rows])

    @overload
    def height(self, x: float, distance: float) -> float: ...
    @overload
    def height(self, x: ArrayLike, distance: ArrayLike) -> Floats: ...
    def height(self, x: Any, distance: Any) -> Any:
        """The surface that is drawn at a place: the ground, or the water above it."""
        if np.ndim(x) or np.ndim(distance):
            return np.vectorize(self.height, otypes=[float])(x, distance)
        if not (math.isfinite(x) and math.isfinite(distance)):
            raise InputError(f"x and distance must be finite numbers, not {x} and {distance}.")
        column, row = math.floor(x), math.floor(distance)
        across, along = float(x) - column, float(distance) - row
        height = 0.0
        for index, weight in ((row, 1.0 - along), (row + 1, along)):
            block, line = self._block(index // BLOCK), index % BLOCK
            left = block.item(line, column % SAMPLES)
            right = block.item(line, (column + 1) % SAMPLES)
            height += weight * max(left + across * (right - left), 0.0)
        return float(height)

    def highest(self, left: float, right: float, near: float, far: float) -> float:
        """No surface within this rectangle is higher."""
        first = math.floor(near)
        rows = self.rows(first, math.ceil(far) - first + 1)
        columns = np.arange(math.floor(left), math.ceil(right) + 1) % SAMPLES
        return max(float(rows[:, columns].max()), 0.0)

    def valley(self, distance: float) -> float:
        """The `x` of the gorge or the main valley: a smooth line, not wrapped."""
        k, t = divmod(distance / SPACING, 1.0)
        a, b, c, d = (self._vertices(int(k) + i).item(VALLEY, 0) for i in (-1, 0, 1, 2))
        return spline(a, b, c, d, t)

    def blend_at(self, distance: float) -> list[tuple[Terrain, float]]:
        """The terrains at a distance, each with its share of the ground."""
        shares = shares_at(self._route, np.array([distance / SPACING]))
        return [(terrain, share.item()) for terrain, share in shares]

    def terrain_at(self, distance: float) -> Terrain:
        """The terrain with the largest share at a distance."""
        return max(self.blend_at(distance), key=lambda pair: pair[1])[0]

    def _in_period(self, row: int) -> int:
        return row % self._period if self._period else row

    def _vertices(self, k: int) -> Floats:
        k = self._in_period(operator.index(k) * SPACING) // SPACING
        return _remembered(self._placed, k, self._place)

    def _place(self, k: int) -> Floats:
        if abs(k) > 2 * FARTHEST_CURVE:
            raise InputError(f"the world ends {FARTHEST_CURVE:,} curves from its start.")
        return place_vertices(self._route, self._keys["vertices"], k)

    def _block(self, index: int) -> Heights:
        return _remembered(self._blocks, self._in_period(index * BLOCK), self._grow)

    def _grow(self, first: int, length: int = BLOCK) -> Heights:
        pair, offset = divmod(first - MARGIN, SPACING)
        count = length + 2 * MARGIN
        curves = range(pair - 1, pair + (offset + count - 1) // SPACING + 3)
        tracks = track_vertices(np.array([self._vertices(k) for k in curves]), offset, count)
        rows = np.zeros((length, SAMPLES))
        for terrain, share in shares_at(self._route, np.arange(first, first + length) / SPACING):
            ground = grow_ground(terrain, tracks, self._keys["ground"], first, self._period)
            rows += share[:, None] * ground
        return rows.astype(np.float32)
