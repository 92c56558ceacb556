"""An endless way over the ground, from one notable place to the next."""

import math
import random

import numpy as np

from flyby.base.seeds import seed_key
from flyby.director.places import COAST, GORGE, LAKE, PASS, RIVER, SUMMIT, Finder, Place
from flyby.director.spline import Floats
from flyby.director.wayfinding import SPACING, Bearing, find_way, mean_tolls
from flyby.ground.world import World

# What a point holds: its place; the least altitude there; and how far right the camera glances.
X, DISTANCE, LEAST, GLANCE = range(4)

_NEAREST, _FARTHEST = 1100.0, 2800.0  # from one place to the next
_LIKED = {RIVER: 2.6, LAKE: 2.0, COAST: 1.5, PASS: 1.4, GORGE: 1.0}  # against the finder's merit
_REMEMBERED = 1200  # points of the way, which are not flown again
_BEHIND = 15  # and the latest, which cannot be left yet
_MOST_LIFT = 80.0  # above a summit's foot: a needle is best seen from below
_LOW_LEGS = 3
_WIDEST_GLANCE = math.radians(28.0)


class Itinerary:
    """It is planned a leg at a time, as it is asked for, and is the same however that is done."""

    def __init__(self, world: World, start: Bearing, altitude: float) -> None:
        self.places: list[Place] = []
        self._source, self._finder = world.source, Finder(world.source)
        self._chance = random.Random(seed_key(world.seed, "itinerary"))
        self._end = start
        self._points = np.array([[start.x, start.distance, altitude, 0.0]])
        self._backwards = -SPACING * np.array([math.sin(start.heading), math.cos(start.heading)])

    def points(self, first: int, count: int) -> Floats:
        """(count, 4). Before its start, the way runs straight."""
        while len(self._points) < first + count:
            self._add_leg()
        numbers = np.arange(first, first + count)
        points: Floats = self._points[numbers.clip(0)]
        points[:, :2] -= numbers.clip(None, 0)[:, None] * self._backwards
        return points

    def _add_leg(self) -> None:
        flown = self._points[-_REMEMBERED:-_BEHIND, :2]
        place = self._next_place(flown)
        within = max(1.6 * place.width, 1.3 * place.relief, 150.0) if place.stands_out else 50.0
        goal = place.x, place.distance
        way, end = find_way(self._source, self._end, goal, min(within, 450.0), flown)

        leg = np.column_stack([way, np.full(len(way), -np.inf), np.zeros(len(way))])
        if place.kind == SUMMIT:  # up to its shoulder
            leg[-1, LEAST] = place.altitude - max(0.45 * place.relief, place.relief - _MOST_LIFT)
        if place.stands_out:
            headings = np.arctan2(*np.gradient(way, axis=0).T)
            aside = np.arctan2(*(goal - way).T) - headings
            nearness = np.interp(np.hypot(*(goal - way).T), (600.0, 1300.0), (1.0, 0.0))
            leg[:, GLANCE] = nearness * _WIDEST_GLANCE * np.sin(aside)
        self._points, self._end = np.concatenate([self._points, leg]), end
        self.places.append(place)

    def _next_place(self, flown: Floats) -> Place:
        x, distance, heading, _ = self._end
        endless = self._source.extent is None

        def appeal(place: Place) -> float:
            bearing = math.atan2(place.x - x, place.distance - distance)
            kinds = [other.kind for other in self.places[-3:]]
            seen = sum(
                max(1.0 - place.away(other.x, other.distance) / _NEAREST, 0.0)
                for other in self.places[-60:]
            )
            worth = (
                1.3 * math.log(place.merit * _LIKED.get(place.kind, 1.0)) + self._chance.random()
            )
            onward = 1.5 * math.cos(bearing - heading) + 0.3 * endless * math.cos(bearing)
            return worth + onward - 0.8 * kinds.count(place.kind) - 3.0 * seen

        # On endless land each place lies further on than the last, so that none comes twice.
        places = [
            place
            for place in self._finder.near(x, distance, _FARTHEST)
            if place.away(x, distance) > _NEAREST
            and not (endless and place.distance < distance + 400)
        ]
        if not places:
            return self._nowhere()
        goals = np.array([(place.x, place.distance) for place in places])
        tolls = mean_tolls(self._source, self._end, goals, flown)
        # After some low legs, it is time for a high one.
        high = [place.kind in (SUMMIT, PASS) for place in self.places[-_LOW_LEGS:]]
        fussiness = 0.4 if high == [False] * _LOW_LEGS else 4.5
        return places[int(np.argmax([*map(appeal, places)] - fussiness * np.log(tolls)))]

    def _nowhere(self) -> Place:
        """Where there is nothing to see: on ahead, or else back towards real ground's data."""
        x, distance, bearing = *self._end[:2], self._chance.uniform(-0.7, 0.7)
        if extent := self._source.extent:
            left, near, right, far = extent
            bearing += math.atan2((left + right) / 2 - x, (near + far) / 2 - distance)
        x, distance = x + _NEAREST * math.sin(bearing), distance + _NEAREST * math.cos(bearing)
        return Place(PASS, x, 0.0, distance, 0.0, 0.0, 0.0)
