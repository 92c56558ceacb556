"""Composes a picture of a place: where to stand, and at what hour.

Hundreds of cameras round the place each get a thumbnail of a few columns, marched over a survey.
The best few are marched again over the true ground, and then tried in each good light.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from flyby.director.places import COAST, GORGE, ISLAND, LAKE, PASS, RIVER, SUMMIT, Place
from flyby.director.spline import Floats
from flyby.director.survey import Survey
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.handling import short_way
from flyby.model.hours import sun_at

_Ground = Callable[[Floats, Floats], Floats]

_FOVS = {SUMMIT: 55.0, ISLAND: 55.0, GORGE: 70.0, PASS: 65.0, LAKE: 65.0, RIVER: 65.0, COAST: 60.0}
_WATER = {
    ISLAND: 0.3,
    LAKE: 0.25,
    RIVER: 0.12,
    COAST: 0.28,
}  # the share of a picture it should have
_COLUMNS = np.linspace(-1.0, 1.0, 15)
_RANGES = np.geomspace(8.0, 5000.0, 64)
_PLANES = np.array([0.0, 110.0, 260.0, 650.0, 1600.0])  # where each begins; the first is foreground
_CROWDED = 34.0  # nearer ground than this fills a picture with a blur
_LOWEST = 11.0  # above the ground, which clears the trees
_THIRD = 0.3  # of half the picture's width: where the place stands
_FINALISTS = 10
# Low suns, in hours, with how much each is liked.
_HOURS = {
    6.75: 0.9, 7.25: 1.0, 8.0: 0.9, 9.0: 0.6, 14.5: 0.3, 15.5: 0.65, 16.5: 1.0, 17.0: 1.1, 17.5: 1.0
}  # fmt: skip
# Degrees from the view to the sun, and how well that models the ground.
_SIDES = ((0.0, 25.0, 50.0, 80.0, 115.0, 150.0, 180.0), (0.1, 0.35, 0.7, 1.0, 1.0, 0.5, 0.2))


@dataclass(frozen=True)
class Composition:
    place: Place
    camera: Camera
    hour: float
    score: float


class _Land:
    """Fine ground round a place, and coarse ground out to the skyline."""

    _FINE = 1500.0

    def __init__(self, world: World, place: Place) -> None:
        self._world, self._place = world, place
        self.near = Survey(world.source, place.x, place.distance, self._FINE, 8)
        self.far = Survey(world.source, place.x, place.distance, _RANGES[-1], 64)

    def _either(self, x: Floats, distance: Floats, near: Floats, far: Floats) -> Floats:
        away = np.maximum(abs(x - self._place.x), abs(distance - self._place.distance))
        return np.where(away < self._FINE, near, far)

    def height(self, x: Floats, distance: Floats) -> Floats:
        return self._either(x, distance, *(s.height(x, distance) for s in (self.near, self.far)))

    def wet(self, x: Floats, distance: Floats) -> Floats:
        near, far = (survey.wet(x, distance).astype(float) for survey in (self.near, self.far))
        return self._either(x, distance, near, far)

    def truly(self, x: Floats, distance: Floats) -> Floats:
        """For thumbnails, whose last axis is the range: exact as far as the foreground goes."""
        heights, close = self.height(x, distance), 1.5 * _PLANES[1] > _RANGES
        heights[..., close] = self._world.height(x[..., close], distance[..., close])
        return heights


class _Thumbnails:
    """What some cameras see. Arrays are (cameras, columns, ranges), and angles are tangents."""

    def __init__(self, stands: Floats, place: Place, ground: _Ground, aspect: float) -> None:
        """`stands` has each camera's x, altitude, distance and yaw in radians."""
        wide = math.tan(math.radians(_FOVS[place.kind] / 2)) * min(aspect, 1.0)
        self.stands, self.tall = stands, wide / aspect
        x, altitude, distance, yaw = stands.T[..., None, None]
        across = wide * _COLUMNS[:, None] * _RANGES
        self.x = x + _RANGES * np.sin(yaw) + across * np.cos(yaw)
        self.distance = distance + _RANGES * np.cos(yaw) - across * np.sin(yaw)
        self.heights = ground(self.x, self.distance)
        self.horizons = np.maximum.accumulate((self.heights - altitude) / _RANGES, axis=2)
        self.skyline = self.horizons[..., -1]
        self.away = np.hypot(place.x - stands[:, 0], place.distance - stands[:, 2])
        self.rise = (place.altitude - stands[:, 1]) / self.away
        # The skyline lies on the upper third, with room above whatever stands out.
        top = np.maximum(self.rise, np.percentile(self.skyline, 80, axis=1))
        self.pitch = np.maximum(
            self.skyline.mean(axis=1) - 0.36 * self.tall, top - 0.68 * self.tall
        )
        self.reached = ((self.horizons - self.pitch[:, None, None]) / (2 * self.tall) + 0.5).clip(
            0, 1
        )
        self.shares = np.diff(self.reached, axis=2, prepend=0.0) / len(_COLUMNS)  # of the picture

    def camera(self, index: int, fov: float) -> Camera:
        x, altitude, distance, yaw = self.stands[index].tolist()
        angles = math.degrees(math.atan(self.pitch[index])), short_way(math.degrees(yaw))
        return Camera(*(round(n, 1) for n in (x, altitude, distance, 0.0, *angles, fov)))


def _stands(land: _Land, place: Place, aspect: float) -> Floats:
    """Round the place, near and far, low and high, with the place on either third."""
    size = max(3.2 * place.relief, 2.2 * place.width)
    size = size if place.stands_out else max(1.6 * place.relief, 1.4 * place.width)
    radii = np.clip(size, 220.0, 800.0) * np.array([0.7, 1.0, 1.35, 1.75])
    lifts = _LOWEST + np.array([2.0, 18.0, 25.0 + 0.25 * place.relief])
    bearings = np.linspace(0.0, math.tau, 40, endpoint=False)
    bearing, radius, lift = (each.ravel() for each in np.meshgrid(bearings, radii, lifts))
    x, distance = place.x - radius * np.sin(bearing), place.distance - radius * np.cos(bearing)
    third = math.atan(_THIRD * math.tan(math.radians(_FOVS[place.kind] / 2)) * min(aspect, 1.0))
    yaw = bearing + third * np.resize([1, -1], len(bearing))
    return np.stack([x, land.height(x, distance) + lift, distance, yaw], axis=1)


def _hidden(land: _Land, place: Place, seen: _Thumbnails) -> Floats:
    """How much of the place nearer ground hides, from 0 to 1."""
    x, altitude, distance, _ = seen.stands.T[..., None]
    clear = 1.0 - (place.width if place.stands_out else 30.0) / seen.away[:, None]
    way = np.linspace(0.03, 1.0, 48) * np.maximum(clear, 0.3)
    ground = land.height(x + way * (place.x - x), distance + way * (place.distance - distance))
    cut = (altitude + (ground - altitude) / way).max(axis=1) - place.altitude
    hidden: Floats = (
        cut / place.relief + 0.8 if place.stands_out else cut / (8 + 0.4 * place.relief)
    )
    return hidden.clip(0.0, 1.0)


def _scores(land: _Land, place: Place, seen: _Thumbnails) -> Floats:
    by_range = seen.shares.sum(axis=1)
    planes = np.add.reduceat(by_range, _RANGES.searchsorted(_PLANES), axis=1)
    depth = np.sqrt(np.minimum(planes, 0.2) / 0.2).mean(axis=1)
    wet = land.wet(seen.x, seen.distance)
    water = (seen.shares * wet).sum(axis=(1, 2))
    close = _PLANES[2] > _RANGES
    foreground = np.minimum((seen.shares * (1.0 - wet))[..., close].sum(axis=(1, 2)) / 0.12, 1.0)
    walled = np.maximum(seen.reached[..., _PLANES[1] > _RANGES][..., -1] - 0.35, 0.0).mean(axis=1)
    crowded = by_range[:, _RANGES < _CROWDED].sum(axis=1)
    showing = seen.shares > 0
    ridges = (
        (showing[..., 3:] & ~(showing[..., 2:-1] | showing[..., 1:-2])).sum(axis=2).mean(axis=1)
    )
    rugged = np.minimum(seen.skyline.std(axis=1) / (0.22 * seen.tall), 1.0)
    # Faces that are turned to the camera, and not a plain seen edge on.
    slopes = np.diff(seen.heights, axis=2) / np.diff(_RANGES)
    upright = (seen.shares[..., 1:] * slopes.clip(0.0, 0.8)).sum(axis=(1, 2))
    outside = np.maximum(abs(seen.rise - seen.pitch) / seen.tall - 0.7, 0.0)
    score = 4.0 * depth + 0.8 * foreground + 0.3 * np.minimum(ridges, 4.0) + rugged + 2.0 * upright
    score -= 8.0 * walled + 8.0 * crowded + 4.0 * _hidden(land, place, seen) + 3.0 * outside
    score -= 3.0 * np.maximum(seen.pitch - 0.5 * seen.tall, 0.0) / seen.tall
    score -= 6.0 * (seen.reached[..., -1] > 0.96).mean(axis=1) * (place.kind != GORGE)
    score -= 6.0 * np.maximum(planes[:, :2].sum(axis=1) - 0.36, 0.0)  # a near wall is no view
    if wanted := _WATER.get(place.kind):
        score += 2.0 - 2.0 * np.minimum(abs(water / wanted - 1.0), 1.5)
    else:
        score += np.minimum(water / 0.08, 1.0)
    if place.stands_out:
        proud = (seen.rise - np.median(seen.skyline, axis=1)) / (0.45 * seen.tall)
        score += 1.5 * proud.clip(-1.0, 1.0)
    scores: Floats = score
    return scores


def _sunlit(land: _Land, seen: _Thumbnails, index: int, hour: float) -> float:
    """The share of a picture's ground that the sun reaches."""
    azimuth, elevation = map(math.radians, sun_at(hour))
    shown, way = seen.shares[index] > 0, np.geomspace(10.0, 2000.0, 24)
    x, distance = seen.x[index][shown], seen.distance[index][shown]
    ground = land.height(
        x[:, None] + way * math.sin(azimuth), distance[:, None] + way * math.cos(azimuth)
    )
    lit = (ground - way * math.tan(elevation)).max(axis=1) < land.height(x, distance) + 0.5
    # A face that the sun only grazes is as good as in shadow.
    right, ahead = (
        (land.height(x + i, distance + j) - land.height(x - i, distance - j)) / 16.0
        for i, j in ((8.0, 0.0), (0.0, 8.0))
    )
    towards = right * math.sin(azimuth) + ahead * math.cos(azimuth)
    facing = (math.tan(elevation) - towards) / np.sqrt(1.0 + right**2 + ahead**2)
    lit = lit * (facing / 0.2).clip(0.0, 1.0)
    return float(seen.shares[index][shown] @ lit / max(seen.shares[index].sum(), 1e-9))


def compose(
    world: World, place: Place, aspect: float, taken: Counter[float], hour: float | None = None
) -> Composition:
    """At that `hour`, or else at a good one that is not `taken` too often."""
    land = _Land(world, place)
    stands = _stands(land, place, aspect)
    rough = _scores(land, place, _Thumbnails(stands, place, land.height, aspect))
    stands = stands[np.argsort(-rough)[:_FINALISTS]]
    for stand in stands:
        x, altitude, distance, _ = stand
        stand[1] = max(altitude, world.highest(x - 4, x + 4, distance - 4, distance + 4) + _LOWEST)
    seen = _Thumbnails(stands, place, land.truly, aspect)
    scores = _scores(land, place, seen)

    def in_light(index: int, hour: float) -> Composition:
        camera = seen.camera(index, _FOVS[place.kind])
        side = np.interp(abs(short_way(sun_at(hour)[0] - camera.yaw)), *_SIDES)
        lit = np.interp(_sunlit(land, seen, index, hour), (0.1, 0.55, 0.8, 1.0), (-1, 1, 1, 0.6))
        light = 1.5 * side + 1.5 * lit + 1.2 * _HOURS.get(hour, 0.0) - 0.25 * taken[hour]
        return Composition(place, camera, hour, float(scores[index] + light))

    hours = _HOURS if hour is None else [hour]
    tried = (in_light(index, hour) for index in range(len(stands)) for hour in hours)
    return max(tried, key=lambda composition: composition.score)
