"""A heightmap as a source of ground."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyby.base.console import notice
from flyby.base.constants import SAMPLES
from flyby.base.errors import InputError
from flyby.base.seeds import Seed, parse_seed, seed_key
from flyby.ground.description import Description
from flyby.ground.fractal.noise import spline
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.climate import choose_terrain, fit_lines
from flyby.ground.heightmap.country import grow_country
from flyby.ground.heightmap.course import Course, find_course, grandest
from flyby.ground.heightmap.detail import Detail, finish, grow_detail
from flyby.ground.heightmap.drape import drape
from flyby.ground.heightmap.heightmap import Heightmap
from flyby.ground.heightmap.options import Options
from flyby.ground.heightmap.paint import Cover, paint_cover
from flyby.ground.heightmap.reading import read_heightmap
from flyby.ground.heightmap.sampling import HEIGHT, INSIDE, SPACING
from flyby.ground.paint import paints_of
from flyby.ground.source import SOIL, Extent, Patch
from flyby.ground.terrains.builtin import TOUR
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.lookup import find_route, find_terrains

_MOST_AT_ONCE = 4400  # places, whose figures then stay in the processor's cache


def _detail(heightmap: Heightmap, terrain: Terrain, key: int) -> Detail:
    t = terrain
    return Detail(
        key,
        heightmap.likeness.spans,
        heightmap.options.detail,
        heightmap.sea,
        heightmap.metres,
        heightmap.options.exaggerate / heightmap.metres,
        hurst=float(t.hurst),
        roughness=min(0.25 + 0.22 * t.roughness + 0.07 * t.crags + 0.004 * t.spires, 2.0),
        gullies=min(0.55 * math.sqrt(t.gullies + 0.4), 1.6),
        terraces=float(t.terraces),
    )


def _cover(heightmap: Heightmap, terrain: Terrain, key: int) -> Cover:
    p, exaggerate = terrain.colours, heightmap.options.exaggerate
    up, lines = exaggerate / heightmap.metres, fit_lines(heightmap, terrain)
    # Coarse data has lost its steepest slopes, and flyby's own tiles have fractal ones.
    spacing = heightmap.layers[-1].spacing
    gentler = 1.0 if heightmap.tile else 0.7 * min(30.0 / spacing, 1.0) ** 0.13
    return Cover(
        paints_of(terrain).swatches,
        key,
        tree_line=lines.trees * up,
        snow_line=lines.snow * up,
        band=lines.band * up,
        sea=max(heightmap.sea, -1e9) * up,
        shore=0.5 * p.shore_height + 0.01,
        wooded=float(lines.wooded),
        cliff=gentler * p.cliff_slope,
        strata=float(p.strata),
        bed=max((heightmap.highest - heightmap.lowest) * up / 16, 4.0),
        exaggerate=exaggerate,
        poleward=-1.0 if heightmap.frame and heightmap.frame.latitude < 0 else 1.0,
    )


class Surveyed:
    """The data, with the detail and the paint of its route's last terrain."""

    def __init__(self, description: Description) -> None:
        assert description.heightmap
        self.description, self.heightmap = description, description.heightmap
        terrain, seed = description.route.legs[-1].terrains[0], description.seed
        self._country_key = seed_key(seed, "country")
        self._detail = _detail(self.heightmap, terrain, seed_key(seed, "ground"))
        self._cover = _cover(self.heightmap, terrain, seed_key(seed, "paint"))
        low, high, sea = self.heightmap.lowest, self.heightmap.highest, self.heightmap.sea
        self.bounds = max(low, sea) * self._detail.up, max(high, sea) * self._detail.up
        overview = self.heightmap.overview
        rows, columns = np.nonzero(overview.inside)
        xs, distances = overview.easts[columns], overview.norths[rows]
        left, near, right, far = (
            float(end) / self.heightmap.metres
            for end in (xs.min(), distances.min(), xs.max(), distances.max())
        )
        self.extent: Extent | None = left, near, right, far

    def _grown(self, xs: Floats, distances: Floats, blur: float) -> tuple[Floats, Floats]:
        """The figures at some places, and their creases. `blur` is in metres."""
        heightmap = self.heightmap
        easts, norths = xs * heightmap.metres, distances * heightmap.metres
        found = heightmap.sample(easts, norths, blur)
        if found[INSIDE].min() < 0:
            grow_country(heightmap.likeness, self._country_key, easts, norths, blur, found)
        return found, grow_detail(self._detail, easts, norths, blur, found)

    def elevation(self, xs: Floats, distances: Floats) -> Floats:
        heights, flat = np.empty(xs.size), (xs.ravel(), distances.ravel())
        for some in _runs(xs.size, _MOST_AT_ONCE):
            heights[some] = self._grown(flat[0][some], flat[1][some], 0.0)[0][HEIGHT]
        return heights.reshape(xs.shape)

    def surface(self, xs: Floats, distances: Floats) -> Floats:
        """What is flown over at scattered places, in units. It grows and keeps no tiles."""
        heights = np.maximum(self.elevation(xs, distances), self.heightmap.sea)
        return heights * self._detail.up

    def covers(self, xs: Floats, distances: Floats) -> NDArray[np.bool_]:
        """Whether there is data at each place."""
        metres = self.heightmap.metres
        found = self.heightmap.sample(xs.ravel() * metres, distances.ravel() * metres)
        covered: NDArray[np.bool_] = found[INSIDE] > -0.5 * found[SPACING]
        return covered.reshape(xs.shape)

    def locate(self, latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]:
        if not (frame := self.heightmap.frame):
            raise InputError(f"{self.heightmap.name} does not say where on Earth it lies.")
        if (abs(latitude) > 90).any():
            raise InputError("latitude must be from -90 to 90. It comes before longitude.")
        east, north = frame.from_degrees(latitude, longitude)
        return east / self.heightmap.metres, north / self.heightmap.metres

    def patch(
        self, x: int, distance: int, width: int, length: int, step: int = 1, *, smooth: bool = False
    ) -> Patch:
        ground, water = (np.empty((length, width), np.float32) for _ in range(2))
        soil = np.empty((length, width, SOIL), np.uint8)
        xs, distances = x + step * np.arange(width * 1.0), distance + step * np.arange(length * 1.0)
        blur = self.heightmap.metres * step if smooth and step > 1 else 0.0
        for rows in _runs(length, max(_MOST_AT_ONCE // width, 1)):
            places = np.tile(xs, len(distances[rows])), np.repeat(distances[rows], width)
            parts = ground[rows].ravel(), water[rows].ravel(), soil[rows].reshape(-1, SOIL)
            found, creases = self._grown(*places, blur)
            finish(self._detail, blur, found, creases, *parts)
        return Patch(ground, water, soil)

    def paint(self, patch: Patch, x: int, distance: int, step: int) -> Heights:
        length, width = patch.ground.shape
        paint = np.empty((2, length - 2, width - 2, 4), np.float32)
        for rows in _runs(paint.shape[1], max(_MOST_AT_ONCE // paint.shape[2], 1)):
            wider = slice(rows.start, rows.stop + 2)
            part, at = np.ascontiguousarray(paint[:, rows]), distance + rows.start * step
            some = Patch._make(each[wider].copy() for each in patch)
            paint_cover(self._cover, some, x, at, step, part)
            if image := self.heightmap.image:
                drape(image, self._cover.key ^ 3, self.heightmap.metres, some, x, at, step, part)
            paint[:, rows] = part
        return paint

    @cached_property
    def _grandest(self) -> tuple[float, float]:
        return grandest(self.heightmap)

    @cached_property
    def _course(self) -> Course:
        return find_course(self.heightmap, self._grandest)

    def _along(self, values: Floats, distance: float) -> float:
        k, t = divmod((distance - self._course.first) / self._course.step, 1.0)
        a, b, c, d = (values.item(min(max(int(k) + i, 0), len(values) - 1)) for i in (-1, 0, 1, 2))
        return spline(a, b, c, d, t)

    def valley(self, distance: float) -> float:
        return self._along(self._course.xs, distance)

    def outside(self, x: float, distance: float) -> float:
        return max(abs(x - self.valley(distance)) - SAMPLES / 2, 0.0)

    def datum(self, distance: float) -> float:
        return self._along(self._course.floors, distance)

    def focus(self, start: float) -> tuple[float, float]:
        return (self.valley(start), start) if start else self._grandest


def describe(source: Any, terrain: Any, seed: Seed, options: Options, image: Any) -> Description:
    """Reads the ground, and says what had to be guessed."""
    named, seed = find_terrains(TOUR if terrain is None else terrain), parse_seed(seed)
    heightmap = read_heightmap(source, options, image)
    for guess in heightmap.guesses:
        notice(guess)
    chosen = named[0] if len(named) == 1 else choose_terrain(heightmap)
    return Description(seed, find_route(chosen), False, heightmap)


def _runs(count: int, most: int) -> Iterator[slice]:
    return (slice(first, first + most) for first in range(0, count, most))
