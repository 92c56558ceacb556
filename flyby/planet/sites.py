"""Finding places to land on the accessible surface, and choosing the interesting ones."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from flyby.planet.outline import Points, offset

MAX_SLOPE = math.radians(22.5)  # against the local gravity
MOST_SITES = 6

_PAD_LENGTH = 1.5  # rocket radii; the offset of a bare spike is level for 0.8
_SHORTEST_PAD = 0.02
_LEG_SPREAD = 0.75  # rocket radii to each side
_LEG_TRAVEL = 0.25  # rocket radii that a leg can reach down
_LONGEST_LEG = 0.02  # or a giant could stand across mountains
_ELBOW_ROOM = 1.2  # a rocket this many times as wide must also get through
_SKY = np.radians(np.linspace(-75, 75, 11))  # directions from the zenith; the middle one is up
_NEARBY = 0.3  # radians around the planet within which a summit or a valley is judged
_APART = 0.45  # sites nearer than this to a chosen one count for less

# Each kind's score and difficulty before its own measure adds to them.
_KINDS = {
    "plain": (0.1, 0.0),
    "valley": (0.35, 0.2),
    "summit": (0.45, 0.15),
    "overhang": (0.5, 0.4),
    "cave": (0.6, 0.6),
}


@dataclass(frozen=True)
class Site:
    """A place to land. `position` is the rocket's centre at rest; the figures run from 0 to 1."""

    position: tuple[float, float]
    kind: str
    score: float
    difficulty: float


@dataclass(frozen=True, eq=False)
class _Pad:
    """The middle of a level stretch of the accessible surface."""

    position: Points
    normal: Points
    awkwardness: float  # 0 for long and flat, 1 for only just long and level enough


def find_sites(
    rock: shapely.MultiPolygon, accessible: shapely.MultiPolygon, radius: float
) -> tuple[Site, ...]:
    """The best few sites, varied in kind and place, best first."""
    roomy = offset(rock.simplify(radius / 50), radius * _ELBOW_ROOM).boundary
    shapely.prepare([rock, roomy])
    outline = shapely.get_coordinates(rock)
    skyline = np.arctan2(outline[:, 1], outline[:, 0]), np.hypot(*outline.T)
    return _varied(
        [
            _judge(pad, rock, *skyline)
            for part in accessible.geoms
            for pad in _pads(shapely.get_coordinates(part.exterior), radius)
            if _stands(pad, rock, radius)
            and roomy.dwithin(shapely.Point(pad.position), 1.5 * (_ELBOW_ROOM - 1) * radius)
        ]
    )


def _pads(ring: Points, radius: float) -> Iterator[_Pad]:
    """The long, level stretches of a closed anticlockwise ring."""
    edges = np.diff(ring, axis=0)
    middles = ring[:-1] + edges / 2
    lengths = np.hypot(*edges.T)
    normals = edges[:, ::-1] * (1, -1) / lengths[:, None]
    slopes = np.arccos(np.clip((normals * middles).sum(axis=1) / np.hypot(*middles.T), -1, 1))
    # Starting at the steepest edge keeps a stretch from being cut where the ring closes.
    order = np.roll(np.arange(len(edges)), -int(slopes.argmax()))
    bounds = np.flatnonzero(np.diff(slopes[order] < MAX_SLOPE, prepend=False, append=False))
    needed = max(_PAD_LENGTH * radius, _SHORTEST_PAD)
    for start, end in bounds.reshape(-1, 2):
        stretch = order[start:end]
        along = np.cumsum(lengths[stretch])
        if along[-1] >= needed:
            middle = int(np.searchsorted(along, along[-1] / 2))
            edge = stretch[middle]
            position = (
                ring[edge + 1] - edges[edge] * (along[middle] - along[-1] / 2) / lengths[edge]
            )
            yield _Pad(position, normals[edge], (needed / along[-1] + slopes[edge] / MAX_SLOPE) / 2)


def _stands(pad: _Pad, rock: shapely.MultiPolygon, radius: float) -> bool:
    """Whether both legs find rock: a wide rocket's offset is smooth even over jagged ground."""
    sideways = pad.normal[::-1] * (1, -1) * _LEG_SPREAD
    feet = pad.position + radius * (np.array([sideways, -sideways]) - pad.normal)
    travel = min(_LEG_TRAVEL * radius, _LONGEST_LEG)
    return bool(shapely.dwithin(rock, shapely.points(feet), travel).all())


def _judge(pad: _Pad, rock: shapely.MultiPolygon, angles: Points, heights: Points) -> Site:
    """A pad's kind and worth, from the sky that it sees and the rock's outline in polar form."""
    x, y = pad.position.tolist()
    up, height = math.atan2(y, x), math.hypot(x, y)
    far = pad.position + 2 * np.column_stack([np.cos(up + _SKY), np.sin(up + _SKY)])
    rays = shapely.linestrings(np.stack([np.broadcast_to(pad.position, far.shape), far], axis=1))
    blocked = shapely.intersects(rock, rays)
    turn = (angles - up + math.pi) % math.tau - math.pi
    # How far the highest rock on each side rises above the rocket's centre.
    lower, higher = sorted(
        heights[np.abs(turn - side * _NEARBY / 2) <= _NEARBY / 2].max(initial=0) - height
        for side in (-1, 1)
    )
    roofed = blocked[len(_SKY) // 2]
    if roofed and (~blocked).sum() <= 1:
        kind, measure = "cave", lower / 0.75
    elif roofed:
        kind, measure = "overhang", blocked.mean() * min(0.5 + lower / 0.4, 1)
    elif higher < 0:
        kind, measure = "summit", (height - 1) / 0.36
    elif lower > 0.03:
        kind, measure = "valley", lower / 0.35
    else:
        kind, measure = "plain", 1 - pad.awkwardness
    measure = float(np.clip(measure, 0, 1))
    score, difficulty = _KINDS[kind]
    difficulty += 0.2 * pad.awkwardness + (0.0 if kind == "plain" else 0.2 * measure)
    return Site((x, y), kind, round(score + 0.4 * measure, 3), round(float(difficulty), 3))


def _varied(candidates: list[Site]) -> tuple[Site, ...]:
    """Take the best in turn, marking down kinds already taken and places near a taken one."""
    chosen: list[Site] = []

    def gap(site: Site) -> float:
        return min([_APART, *(math.dist(site.position, other.position) for other in chosen)])

    while candidates and len(chosen) < MOST_SITES:
        taken = Counter(site.kind for site in chosen)
        worth = [site.score * 0.35 ** taken[site.kind] * gap(site) ** 2 for site in candidates]
        chosen.append(candidates.pop(worth.index(max(worth))))
    return tuple(sorted(chosen, key=lambda site: -site.score))
