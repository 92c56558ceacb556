"""Grows and paints rectangles of a world, one terrain at a time. Any thread may ask."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product

import numpy as np

from flyby.base.constants import SAMPLES, SPACING, VERTICES
from flyby.base.seeds import Seed, seed_key
from flyby.ground.fractal.country import lay_country
from flyby.ground.fractal.erosion.eroded import blend
from flyby.ground.fractal.erosion.network import network_of
from flyby.ground.fractal.erosion.water import GROUND, WATER
from flyby.ground.fractal.grow import grow_ground
from flyby.ground.fractal.recipe import Recipe, carved_share, recipe_of
from flyby.ground.fractal.regions import LATEST_BORDER, WIDEST_FRINGE, border_shares
from flyby.ground.fractal.relief import SLOPE_REACH
from flyby.ground.fractal.vertices import place_vertices
from flyby.ground.grid import HOME_MARGIN, Floats, Grid, Heights, Ints
from flyby.ground.paint import paint_ground, paints_of
from flyby.ground.source import SOIL, Patch, at_sea_level
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.route import BLEND, Route, stretches

_KEPT_CURVES = 1024
_PIECE = (
    132  # samples a side, at most, that are grown in one go: they stay in the processor's cache
)
_WIDEST_PIECE = 9000  # in units: open land lays every valley that crosses a piece

_NO_CURVES = np.zeros(0, np.int64)
_NO_VERTICES = np.zeros((0, VERTICES, 2))
_NO_COUNTRY = np.zeros((0, 0, 0))
_WHOLE = np.zeros((0, 0))


def _pieces(count: int, most: int) -> Iterator[slice]:
    size = -(-count // -(-count // most))
    return (slice(first, min(first + size, count)) for first in range(0, count, size))


def _sampling(step: int, exact: bool) -> tuple[int, int]:
    """How many samples are grown for each one wanted, and how many away its slope is taken."""
    if not exact or step == SLOPE_REACH:
        return 1, 1
    return (1, SLOPE_REACH) if step == 1 else (2 if step == 2 * SLOPE_REACH else 3, 1)


def _places(first: int, wanted: slice, step: int, every: int, reach: int) -> Ints:
    """Where to grow samples along one axis."""
    start, last = first + wanted.start * step, first + (wanted.stop - 1) * step
    if every == 3:
        beside = np.arange(-1, 2) * SLOPE_REACH
        return (np.arange(start, last + 1, step)[:, None] + beside).ravel()
    apart = step // every
    return np.arange(start - reach * apart, last + reach * apart + 1, apart)


class Land:
    """The fractal source of ground."""

    def __init__(self, route: Route, seed: Seed, wraps: bool) -> None:
        self._route, self._seed, self._wraps = route, seed, wraps
        self._keys = {use: seed_key(seed, use) for use in ("ground", "paint", "country")}
        self._period = (route.period or 0) * SPACING
        place = partial(place_vertices, route, seed_key(seed, "vertices"), wraps)
        self._placed = lru_cache(_KEPT_CURVES)(place)
        terrains = (terrain for leg in route.legs for terrain in leg.terrains)
        self.eroded = not wraps and any(terrain.erosion for terrain in terrains)

    def vertices(self, k: int) -> Floats:
        """(7, 2): the home lane's vertices on curve `k`, not yet wrapped."""
        return self._placed(k % self._route.period if self._route.period else k)

    def patch(
        self, x: int, distance: int, width: int, length: int, step: int = 1, *, smooth: bool = False
    ) -> Patch:
        if not self.eroded:
            return at_sea_level(self._uncarved(x, distance, width, length, step, smooth))
        layers = np.zeros((2, length, width), np.float32)
        soil = np.zeros((length, width, SOIL), np.uint8)
        most = max(min(_PIECE, _WIDEST_PIECE // step), 1)
        for rows, columns in product(_pieces(length, most), _pieces(width, most)):
            xs, distances = _places(x, columns, step, 1, 0), _places(distance, rows, step, 1, 0)
            grid = self._grid(xs, distances, step if smooth and step > 1 else 0, False)
            terrains, uncarved = list(self._terrains(grid, 0)), None
            if any(carved_share(terrain) < 1.0 for terrain, *_ in terrains):
                corner = xs.item(0), distances.item(0)
                uncarved = self._uncarved(*corner, len(xs), len(distances), step, smooth)
            parts = [
                (network_of(terrain, self._seed, self._period), first, end, shares)
                for terrain, first, end, shares in terrains
                if terrain.erosion
            ]
            layers[:, rows, columns], soil[rows, columns] = blend(grid, parts, uncarved)
        return Patch(layers[GROUND], layers[WATER], soil)

    def _uncarved(
        self, x: int, distance: int, width: int, length: int, step: int, smooth: bool
    ) -> Heights:
        """(length, width): the share of the ground that water has left as it was grown."""
        blur = step if smooth and step > 1 else 0
        if step == 3 and not blur:  # neighbours' slopes would interleave
            heights = np.empty((length, width), np.float32)
            for j, i in np.ndindex(min(length, 2), min(width, 2)):
                long, wide = heights[j::2, i::2].shape
                heights[j::2, i::2] = self._uncarved(
                    x + 3 * i, distance + 3 * j, wide, long, 6, False
                )
            return heights
        every, reach = _sampling(step, not blur)
        most = max(min(_PIECE // every, _WIDEST_PIECE // step), 1)
        heights = np.empty((length, width), np.float32)
        for rows in _pieces(length, most):
            distances = _places(distance, rows, step, every, reach)
            for columns in _pieces(width, most):
                grid = self._grid(_places(x, columns, step, every, reach), distances, blur)
                inner = slice(reach, -reach, every)
                heights[rows, columns] = self._grow(grid, reach, recipe_of, self.eroded)[
                    inner, inner
                ].T
        return heights

    def curves(self, ks: range, recipes: Callable[[Terrain], Recipe], slopes: bool) -> Heights:
        """(curves, 512), grown in one go. Only relief needs the `slopes`."""
        reach = SLOPE_REACH * slopes
        distances = np.array(ks)[:, None] * SPACING + np.arange(-reach, reach + 1)
        grid = self._grid(np.arange(-reach, SAMPLES + reach), distances.ravel(), 0)
        ground = self._grow(grid, reach, recipes, False)[
            reach : reach + SAMPLES, reach :: 2 * reach + 1
        ]
        return ground.T.astype(np.float32, "C")

    def colours(self, rows: Heights, first: int) -> Floats:
        """(length, 512, 4): whole rows of the home lane. `rows` has one more at either end."""
        distances = np.arange(first, first + len(rows) - 2)
        if self.eroded:
            patch = self.patch(-1, first - 1, SAMPLES + 2, len(rows))
        else:
            patch = at_sea_level(np.pad(rows, ((0, 0), (1, 1)), "wrap"))
        grid = Grid(
            np.arange(SAMPLES),
            distances,
            distances.astype(float),
            self._period,
            not self.eroded,
            0.0,
        )
        colours: Floats = self._paint(grid, patch)[0].copy()
        return colours

    def paint(self, patch: Patch, x: int, distance: int, step: int) -> Heights:
        length, width = patch.ground.shape[0] - 2, patch.ground.shape[1] - 2
        paint = np.empty((2, length, width, 4), np.float32)
        for rows, columns in product(_pieces(length, _PIECE), _pieces(width, _PIECE)):
            xs, distances = _places(x, columns, step, 1, 0), _places(distance, rows, step, 1, 0)
            grid = self._grid(xs, distances, step if step > 1 else 0, not self.eroded)
            piece = np.s_[rows.start : rows.stop + 2, columns.start : columns.stop + 2]
            paint[:, rows, columns] = self._paint(grid, Patch._make(each[piece] for each in patch))
        return paint

    def _grid(self, xs: Ints, distances: Ints, blur: int, may_wrap: bool = True) -> Grid:
        rows = distances % self._period if self._period else distances
        at_home = xs[0] >= -HOME_MARGIN and xs[-1] <= SAMPLES + HOME_MARGIN
        wraps = self._wraps or bool(at_home and may_wrap)
        return Grid(xs, distances, rows.astype(float), self._period, wraps, float(blur))

    def _terrains(self, grid: Grid, reach: int) -> Iterator[tuple[Terrain, int, int, Floats]]:
        """Each terrain on a grid, its first and end rows with `reach` to spare, and its shares."""
        late = 0.0 if grid.wraps else LATEST_BORDER
        near, far = grid.distances.item(0), grid.distances.item(-1)
        found = stretches(self._route, (near - late) / SPACING, far / SPACING)
        if len(found) == 1:
            yield found[0][0], 0, len(grid.rows), _WHOLE
            return
        for terrain, start, end in found:
            bounds = (start + 1) * SPACING, (end + 1 + BLEND) * SPACING + late
            first, last = grid.distances.searchsorted(bounds).tolist()
            if first < last:
                first, last = max(first - reach, 0), min(last + reach, len(grid.rows))
                shares = border_shares(grid.cut(first, last), self._keys["country"], start, end)
                if len(held := np.flatnonzero(shares.any(axis=0))):
                    skip, keep = max(held.item(0) - reach, 0), held.item(-1) + 1 + reach
                    shares = np.ascontiguousarray(shares[:, skip:keep])
                    yield terrain, first + skip, min(first + keep, last), shares

    def _grow(
        self, grid: Grid, reach: int, recipes: Callable[[Terrain], Recipe], carved: bool
    ) -> Floats:
        curves, placed = _NO_CURVES, _NO_VERTICES
        if grid.wraps or (grid.xs[0] < SAMPLES + WIDEST_FRINGE and grid.xs[-1] > -WIDEST_FRINGE):
            pairs = set((grid.distances // SPACING).tolist())
            wanted = sorted({pair + i for pair in pairs for i in (-1, 0, 1, 2)})
            curves, placed = np.array(wanted), np.array([self.vertices(k) for k in wanted])
        total = np.zeros((len(grid.xs), len(grid.rows)))
        for terrain, first, end, shares in self._terrains(grid, reach):
            if not (left := 1.0 - carved * carved_share(terrain)):
                continue
            rows, recipe = grid.cut(first, end), recipes(terrain)
            country = (
                _NO_COUNTRY if grid.wraps else lay_country(rows, recipe, self._keys["country"])
            )
            ground = grow_ground(rows, recipe, self._keys["ground"], curves, placed, country, reach)
            if shares is _WHOLE:
                return left * ground
            total[:, first:end] += left * shares * ground
        return total

    def _paint(self, grid: Grid, patch: Patch) -> Floats:
        paint = np.zeros((2, len(grid.rows), len(grid.xs), 4))
        patch = Patch._make(np.require(each, None, ["C", "W"]) for each in patch)
        keys = self._keys["paint"], self._keys["country"]
        for terrain, first, end, shares in self._terrains(grid, 0):
            rows, paints = (
                grid.cut(first, end),
                paints_of(terrain, self.eroded and terrain.erosion > 0.0),
            )
            paint_ground(paint, first, rows, paints, keys, patch, shares)
        return paint
