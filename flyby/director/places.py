"""The one finder of notable places. The moves, the map, the scout and the director all ask it.

The land is cut into square districts, and a district's places depend on its ground alone, so
everyone finds the same ones. Each kind picks likely samples, and judges them by rings of ground.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from flyby.director.spline import Floats
from flyby.director.survey import Flags, Survey, around, charted
from flyby.ground.source import Source

SUMMIT, ISLAND, GORGE, PASS, LAKE, RIVER, COAST = KINDS = (
    "summit", "island", "gorge", "pass", "lake", "river", "coast"
)  # fmt: skip
DISTRICT = 2048  # units along a side
District = tuple[int, int]  # its column and row

_STEP = 16
_RADII = np.array([16, 32, 48, 64, 96, 128, 160, 208, 256, 320, 400, 480, 576, 672.0])
_CLOSE = _RADII <= 320  # the rings that a place's own shape is read from
_BEARINGS = np.linspace(0.0, math.tau, 24, endpoint=False)
_QUARTER = len(_BEARINGS) // 4
_MOST_TRIED, _MOST_KEPT = 250, 3  # of one kind in a district
_WIDEST_LAKE = 3600.0  # water that runs on this far from a district's middle is a sea
_APART = 520.0  # two places of one kind
_KEPT_DISTRICTS = 2048


@dataclass(frozen=True)
class Place:
    kind: str
    x: float
    altitude: float  # of the top of what stands out, or of the floor or the water of what is sunk
    distance: float
    relief: float  # how far it stands above its foot, or lies below what is round it
    width: float  # from its middle to its foot, its rim or its shore
    merit: float  # about a summit's relief, for a summit that is as fine

    @property
    def stands_out(self) -> bool:
        return self.kind in (SUMMIT, ISLAND)

    def away(self, x: float, distance: float) -> float:
        return math.hypot(self.x - x, self.distance - distance)


class Finder:
    """Keeps what it has found. Any thread may ask."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.district = lru_cache(_KEPT_DISTRICTS)(partial(_search, source))

    def near(self, x: float, distance: float, reach: float) -> list[Place]:
        """The best first."""
        square = districts(x - reach, distance - reach, x + reach, distance + reach)
        places = (place for district in square for place in self.district(district))
        return best_first([place for place in places if place.away(x, distance) <= reach])


def districts(left: float, near: float, right: float, far: float) -> list[District]:
    """Those that a rectangle touches."""
    columns, rows = (
        range(math.floor(low / DISTRICT), math.floor(high / DISTRICT) + 1)
        for low, high in ((left, right), (near, far))
    )
    return [(column, row) for row in rows for column in columns]


def best_first(places: list[Place]) -> list[Place]:
    return sorted(places, key=lambda place: -place.merit)


class _Rings:
    """The ground round some samples. Arrays are (samples, radii, bearings)."""

    def __init__(self, survey: Survey, likely: Flags, promise: Floats) -> None:
        rows, columns = np.nonzero(likely)
        tried = np.argsort(-promise[rows, columns], kind="stable")[:_MOST_TRIED]
        rows, columns = rows[tried], columns[tried]
        self.x, self.distance = survey.xs[columns], survey.distances[rows]
        self.altitude = survey.heights[rows, columns]
        samples = survey.nearest(
            self.x[:, None, None] + np.outer(_RADII, np.sin(_BEARINGS)),
            self.distance[:, None, None] + np.outer(_RADII, np.cos(_BEARINGS)),
        )
        self.rises: Floats = survey.heights[samples] - self.altitude[:, None, None]
        self.wet: Flags = survey.wetness[samples]

    def places(self, kind: str, relief: Floats, width: Floats, merit: Floats) -> Iterator[Place]:
        """Those that have any merit."""
        table = np.stack([self.x, self.altitude, self.distance, relief, width, merit], axis=1)
        return (Place(kind, *row) for row in table[merit > 0].tolist())


def _both_ways(values: Floats) -> Floats:
    """The lesser of each bearing's and the opposite one's."""
    lesser: Floats = np.minimum(values, np.roll(values, 2 * _QUARTER, axis=-1))
    return lesser


def _summits(survey: Survey, own: Flags) -> Iterator[Place]:
    """Tops that stand out on all sides, and that no higher ground near by steals the view from."""
    heights = survey.heights
    tops = own & ~survey.wetness & (heights == around(heights, 6, np.max))
    rings = _Rings(survey, tops, heights - around(heights, 6, np.mean))
    drops = -rings.rises[:, _CLOSE].mean(axis=2)
    relief = drops.max(axis=1)
    width = _RADII[(drops >= 0.75 * relief[:, None]).argmax(axis=1)]
    lead = np.minimum(-rings.rises[:, _RADII >= 48].max(axis=(1, 2)), 0.4 * relief)
    merit = np.maximum(relief + 1.2 * lead, 0.3 * relief) * (relief > 2.0)
    ringed = rings.wet[:, _CLOSE].any(axis=1).mean(axis=1) > 0.95
    sea = rings.wet[:, _CLOSE].mean(axis=(1, 2))
    island = ringed & (sea > 0.35)
    yield from rings.places(SUMMIT, relief, width, merit * ~island)
    yield from rings.places(ISLAND, relief, width, relief * (1.0 + 3.0 * sea) * island)


def _gorges(survey: Survey, own: Flags) -> Iterator[Place]:
    """Floors with steep walls on both sides, and a way through."""
    heights = survey.heights
    sunk = around(heights, 6, np.mean) - heights
    rings = _Rings(survey, own & (sunk == around(sunk, 3, np.max)) & (sunk > 4.0), sunk)
    walls = _both_ways(rings.rises[:, _CLOSE])
    for turn in (1, -1):  # a wall is long, as two needles are not
        walls = np.minimum(walls, np.roll(walls, turn, axis=2))
    blocked = np.roll(np.maximum(rings.rises[:, _CLOSE], 0.0), _QUARTER, axis=2)
    depths = (walls - 0.5 * _both_ways(blocked)).max(axis=2)
    steepness = depths / _RADII[_CLOSE]
    merits = depths * np.clip(2.5 * steepness - 0.6, 0.0, 1.5)
    best, each = merits.argmax(axis=1), np.arange(len(merits))
    relief, watered = depths[each, best], rings.wet[:, :3].any(axis=(1, 2))
    merit = merits[each, best] * (0.8 + 0.5 * watered)
    return rings.places(GORGE, relief, _RADII[best], merit * (merit > 30.0))


def _passes(survey: Survey, own: Flags) -> Iterator[Place]:
    """Saddles: up both ways along a ridge, and down both ways across it."""
    gentle = around(survey.heights, 2, np.mean)
    along, across = np.gradient(gentle)
    twist, bend = np.gradient(across)
    saddle = twist**2 - bend * np.gradient(along, axis=0)
    slope = np.hypot(along, across)
    rings = _Rings(survey, own & (saddle > 0) & (slope == around(slope, 2, np.min)), saddle)
    rises = rings.rises[:, _CLOSE & (_RADII >= 96)]
    up, down = _both_ways(rises.max(axis=1)), _both_ways(-rises.mean(axis=1))
    relief = np.minimum(up, 1.5 * np.roll(down, _QUARTER, axis=1)).max(axis=1)
    return rings.places(PASS, relief, np.full_like(relief, 160.0), 1.5 * relief * (relief > 18.0))


def _open_water(survey: Survey) -> Flags:
    """Broad water that runs on beyond the survey."""
    broad = around(survey.wetness, 1, np.min) > 0
    reached = broad.copy()
    reached[1:-1, 1:-1] = False
    for _ in range(8):  # each round follows a strait round one more corner
        runs = np.cumsum(~broad).reshape(broad.shape) + np.arange(len(broad))[:, None]
        reached = (broad & (np.bincount(runs.ravel(), reached.ravel()) > 0)[runs]).T
        broad = broad.T
    return around(reached, 2, np.max) > 0


def _waters(survey: Survey, own: Flags, sea: Flags) -> Iterator[Place]:
    """The middles of lakes and the reaches of rivers, the better for high ground round them."""
    openness = around(around(survey.wetness, 3, np.mean), 3, np.mean)
    widest = around(np.where(survey.wetness, openness, 0.0), 5, np.max)
    likely = own & survey.wetness & (openness == widest) & ~sea
    rings = _Rings(survey, likely, around(survey.heights, 12, np.mean) - survey.heights)
    ashore = ~rings.wet
    shores = np.where(ashore.any(axis=1), _RADII[ashore.argmax(axis=1)], np.inf)
    width = np.minimum(np.median(shores, axis=1), _RADII[-1])
    relief = np.maximum(rings.rises.max(axis=1).mean(axis=1), 0.0)
    setting = (14.0 + 0.55 * relief) * (np.isfinite(shores).mean(axis=1) > 0.5)
    # Far off, a river's two reaches are all the water that there is.
    flowing = rings.wet[:, (_RADII >= 64) & _CLOSE].any(axis=2).mean(axis=1) > 0.6
    lake = (width >= 64.0) | ((width >= 48.0) & ~flowing)
    yield from rings.places(
        LAKE, relief, width, setting * lake * np.minimum(width / 90, 1.6) ** 0.7
    )
    yield from rings.places(RIVER, relief, width, 0.6 * setting * (flowing & ~lake))


def _coasts(survey: Survey, own: Flags, sea: Flags) -> Iterator[Place]:
    """Shores with open water before them, and high ground behind."""
    offing = around(sea, 20, np.mean)
    shore = survey.wetness & (around(survey.wetness, 1, np.min) == 0)
    bold = (around(survey.heights, 8, np.mean) - survey.heights) * (shore & (offing > 0.4))
    rings = _Rings(survey, own & (bold > 0) & (bold == around(bold, 6, np.max)), bold)
    open_water = (rings.wet[:, 2:].mean(axis=1) > 0.9).mean(axis=1)
    relief = rings.rises[:, _CLOSE].max(axis=(1, 2))
    merit = (12.0 + 0.9 * relief) * (open_water >= 0.125)
    return rings.places(COAST, relief, np.full_like(relief, 200.0), merit)


def _search(source: Source, district: District) -> tuple[Place, ...]:
    x, distance = (DISTRICT * (index + 0.5) for index in district)
    if not charted(source, x, distance, DISTRICT / 2):
        return ()
    survey = Survey(source, x, distance, DISTRICT / 2 + _RADII[-1], _STEP)
    xs, distances = survey.xs[None], survey.distances[:, None]
    own = (xs // DISTRICT == district[0]) & (distances // DISTRICT == district[1])
    own &= charted(source, xs, distances, -_STEP)
    if (sea := _open_water(survey)).any():  # or it is only a lake that the survey's edge cuts
        wide = Survey(source, x, distance, _WIDEST_LAKE, 3 * _STEP)
        sea &= _open_water(wide)[wide.nearest(*np.broadcast_arrays(xs, distances))]
    searches = (_summits, _gorges, _passes, partial(_waters, sea=sea), partial(_coasts, sea=sea))
    kept: list[Place] = []
    for place in best_first([place for search in searches for place in search(survey, own)]):
        alike = [other for other in kept if other.kind == place.kind]
        clear = all(other.away(place.x, place.distance) > _APART for other in alike)
        if clear and len(alike) < _MOST_KEPT:
            kept.append(place)
    return tuple(_at_its_top(source, place) if place.stands_out else place for place in kept)


def _at_its_top(source: Source, place: Place) -> Place:
    """A survey rounds a narrow top off."""
    left, near, side = int(place.x) - _STEP, int(place.distance) - _STEP, 2 * _STEP + 1
    close = source.patch(left, near, side, side).surface
    (row, column), top = divmod(int(close.argmax()), side), float(close.max())
    relief = max(place.relief + top - place.altitude, 1.0)
    return Place(place.kind, left + column, top, near + row, relief, place.width, place.merit)
