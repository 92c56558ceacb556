"""What would grow on a heightmap: its terrain, if none is named, and its tree and snow lines."""

import math
from typing import NamedTuple

import numpy as np

from flyby.ground.heightmap import sampling
from flyby.ground.heightmap.heightmap import Heightmap
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.kind import Terrain

NO_SNOW = 500.0  # as a palette's `snow_from`
# Latitudes, and the metres to which trees commonly grow there.
_TREE_LINE = (
    (-60, 0), (-55, 500), (-47, 1100), (-42, 1400), (-35, 2000), (-25, 3500), (0, 3700), (30, 3600),
    (40, 3100), (45, 2050), (50, 1700), (55, 700), (60, 900), (65, 900), (70, 400), (75, 0),
)  # fmt: skip
# South, north, west and east of the great dry lands.
_DESERTS = (
    (27, 38.5, -117.5, -107.5), (27, 35, -107.5, -102), (15, 32.5, -17, 60), (25, 36, 48, 71),
    (37, 45, 53, 68), (37, 41.5, 77, 92), (38.5, 45, 92, 112), (-31, -19, 114, 143),
    (-31, -17, 12, 23), (-30, -15, -72, -66.5),
)  # fmt: skip


class Lines(NamedTuple):
    """Heights are in metres."""

    trees: float
    snow: float
    band: float  # of height, over which one cover gives way to the next
    wooded: float  # the share of ground below the tree line


def _steepness(heightmap: Heightmap) -> float:
    """The slope that a tenth of the data exceeds."""
    overview = heightmap.overview
    rows, columns = (each[::7] for each in np.nonzero(overview.inside))
    found = heightmap.sample(overview.easts[columns], overview.norths[rows])
    return float(np.quantile(np.hypot(found[sampling.EAST], found[sampling.NORTH]), 0.9))


def choose_terrain(heightmap: Heightmap) -> Terrain:
    if heightmap.tile and heightmap.tile.terrain in TERRAINS:
        return TERRAINS[heightmap.tile.terrain]
    frame, overview, steepness = heightmap.frame, heightmap.overview, _steepness(heightmap)
    if frame and any(
        south < frame.latitude < north and west < math.remainder(frame.longitude, 360) < east
        for south, north, west, east in _DESERTS
    ):
        return TERRAINS["canyon" if steepness > 0.2 else "desert"]
    at_sea = (overview.ground[overview.inside] < heightmap.sea).mean() > 0.2
    if at_sea and (not frame or abs(frame.latitude) < 40) and heightmap.highest < 2500:
        return TERRAINS["islands"]
    return TERRAINS["mountains" if steepness > 0.2 else "plains"]


def fit_lines(heightmap: Heightmap, terrain: Terrain) -> Lines:
    palette, overview, top = terrain.colours, heightmap.overview, heightmap.highest
    heights = np.maximum(overview.ground[overview.inside], heightmap.sea)
    foot = float(heights.min())
    relief = max(top - foot, 20.0 * heightmap.metres)
    snowy = palette.snow_from < NO_SNOW
    if frame := heightmap.frame:
        latitudes, lines = np.array(_TREE_LINE, float).T
        trees = float(np.interp(frame.latitude, latitudes, lines))
        # A great mass of high ground is warmer than a lone peak, whose top is bare for the wind.
        trees += min(0.3 * (float(np.median(heights)) - 1000.0), 350.0)
        snow = float(np.clip(np.quantile(heights, 0.85), trees + 200.0, trees + 550.0))
        if not snowy or top < trees + 450.0:  # a few flecks on one summit would look like a fault
            snow = math.inf
        if top > 0.7 * trees and top < trees + 200.0 and relief > 600.0:
            trees = min(trees, foot + 0.74 * relief)
        taiga = palette.wooded and 56.0 < frame.latitude < 68.0
        return Lines(trees, min(snow, 1e9), 120.0, max(palette.wooded, 0.5 * taiga))
    # As high up this ground as they are up the terrain's own.
    own = max(terrain.heights) + max(terrain.spread) + 0.5 * terrain.ridges + terrain.spires
    trees = foot + relief * max(palette.high_from / max(own, 1.0), 0.45 if snowy else 0.8)
    snow = foot + relief * max(palette.snow_from / max(own, 1.0), 0.6) if snowy else 1e9
    return Lines(trees, snow, 0.06 * relief, palette.wooded)
