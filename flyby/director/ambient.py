"""The director of `--ambient` and `--move journey`: an endless, calm flight that never lands."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flyby.base.constants import SPACING as CURVE_SPACING
from flyby.director import drift
from flyby.director.itinerary import GLANCE, LEAST, Itinerary
from flyby.director.spline import Floats
from flyby.director.wayfinding import SPACING, Bearing
from flyby.ground.terrains.route import Route
from flyby.ground.world import World, world_of
from flyby.model.camera import FOV, Camera
from flyby.model.handling import CALM, CLEARANCE, short_way
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot

_STAY, _STAY_SECONDS = 200, 180.0  # the least curves in one terrain, and seconds
_BERTH = 0.7 * SPACING  # ground this far from a point counts as being below it
_SLOPE, _ROUNDING = 0.3, 100.0  # of a climb, and the units over which it levels off
# In points: how far ahead a climb may begin, and half the span over which each figure is smoothed.
_FORESIGHT, _SMOOTHED = 80, 10
_STRETCH = 64  # points that are worked out in one go
_KEPT_STRETCHES = 8
_OVER_CLOUD = 100.0
_TAKING_OFF = 4000.0  # units before which it is not fully in a climb

_OFFSETS = SPACING * np.arange(-_FORESIGHT, _FORESIGHT + 1)
# How far below a point the altitude may sink at each offset from it. It plunges at the ends.
_CONE = _SLOPE * (np.hypot(_OFFSETS, _ROUNDING) - _ROUNDING) + 1500 * (_OFFSETS / _OFFSETS[0]) ** 8
_WEIGHTS = np.hanning(2 * _SMOOTHED + 3)[1:-1] / (_SMOOTHED + 1)
_SAG = float(_CONE[_FORESIGHT - _SMOOTHED :][: len(_WEIGHTS)] @ _WEIGHTS)  # that smoothing costs
_BASIS = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6  # a B-spline's


def unhurried(world: World, speed: float) -> World:
    """The same world, but that a tour stays minutes in each terrain."""
    stay = max(_STAY, round(speed * _STAY_SECONDS / CURVE_SPACING))
    legs = (
        replace(leg, stay=stay) if leg.terrains[1:] and leg.stay < _STAY else leg
        for leg in world.route.legs
    )
    route = Route(tuple(legs), world.route.period)
    return world if route == world.route else world_of(replace(world.description, route=route))


def _smoothed(values: Floats) -> Floats:
    """Its ends are of no use."""
    return np.convolve(values, _WEIGHTS, "same")


class Director:
    """Gives a camera for any number of units flown from `start`.

    One thread at a time may plan. Any other may have the cameras that are `planned`.
    """

    def __init__(
        self, world: World, start: Camera, clearance: float = CLEARANCE, drifted: float = 0.0
    ) -> None:
        """`drifted` is the units flown before `start`, which keeps its climbs in their weather."""
        self.world, self._clearance, self._drifted = world, clearance, drifted
        bearing = Bearing(start.x, start.distance, math.radians(short_way(start.yaw)))
        self.itinerary = Itinerary(world, bearing, start.altitude - _SAG)
        self._stretches: dict[int, Floats] = {}
        self._floors: dict[tuple[float, float], float] = {}

    def planned(self, flown: float) -> bool:
        return int(flown / SPACING) // _STRETCH in self._stretches

    def plan(self, flown: float) -> Floats:
        number = int(flown / SPACING) // _STRETCH
        if number not in self._stretches:
            self._stretches[number] = self._stretch(number * _STRETCH - 1, _STRETCH + 3)
            if len(self._stretches) > _KEPT_STRETCHES:
                del self._stretches[next(iter(self._stretches))]
        return self._stretches[number]

    def camera(self, flown: float, speed: float = CALM, fov: float = FOV) -> Camera:
        point, t = divmod(flown / SPACING, 1.0)
        knots = self.plan(flown)[int(point) % _STRETCH :][:4]
        figures = (t ** np.arange(4) @ _BASIS @ knots).tolist()
        x, altitude, distance, turn, pitch, yaw = figures
        bank = 12.0 * math.tanh(2.0 * turn * speed)
        return Camera(x, altitude, distance, bank, pitch, short_way(yaw), fov)

    def _stretch(self, first: int, count: int) -> Floats:
        """(count, 6): x, altitude, distance, radians of turn to a unit, pitch and yaw."""
        spare = 3 * _SMOOTHED  # for figures that are smoothed, and smoothed again
        wide = spare + _FORESIGHT + 2
        points = self.itinerary.points(first - wide, count + 2 * wide)
        floors = self._floors_under(points[:, :2])
        # A spline between two points never dips below the lowest of four.
        needed = sliding_window_view(np.maximum(floors + self._clearance, points[:, LEAST]), 5)
        low = (sliding_window_view(needed.max(axis=1), len(_CONE)) - _CONE).max(axis=1)
        low = _smoothed(low) + _SAG
        points, floors = (each[wide - spare : spare - wide] for each in (points, floors))

        flown = SPACING * np.arange(first - spare, first + count + spare).clip(0)
        climbs = np.array(
            [drift.climb_after(self._drifted + n) * drift.eased(n / _TAKING_OFF) for n in flown]
        )
        # Between climbs, the next one's cloud takes the place of the last's unnoticed.
        top = drift.cloud_top(self._drifted + flown[len(flown) // 2], self.world)
        altitude = low + climbs * (np.maximum(top - low, 0.0) + _OVER_CLOUD)

        x, distance = points[:, :2].T
        heading = np.unwrap(np.arctan2(np.gradient(x), np.gradient(distance)))
        ahead = np.roll(_smoothed(heading), -3)  # it looks into a bend
        yaw = ahead + _smoothed(_smoothed(points[:, GLANCE] * (1.0 - climbs)))
        height = _smoothed(altitude - floors)
        rise = np.gradient(altitude) / SPACING
        pitch = 16.0 * _smoothed(rise) - 1.0 - 9.0 * np.tanh(height / 220.0)
        turn = np.gradient(ahead) / SPACING
        table = np.stack([x, altitude, distance, turn, pitch, np.degrees(yaw)], axis=1)
        return table[spare:-spare]

    def _floors_under(self, places: Floats) -> Floats:
        known, self._floors = self._floors, {}
        for x, distance in places.tolist():
            if (floor := known.get((x, distance))) is None:
                floor = self.world.highest(
                    x - _BERTH, x + _BERTH, distance - _BERTH, distance + _BERTH
                )
            self._floors[x, distance] = floor
        return np.array([self._floors[x, distance] for x, distance in places.tolist()])


@dataclass(frozen=True)
class JourneyClip:
    """A Take."""

    director: Director
    duration: float
    speed: float = CALM
    fov: float = FOV

    def at(self, seconds: float) -> Moment:
        director, flown = self.director, max(self.speed * seconds, 0.0)
        camera = director.camera(flown, self.speed, self.fov)
        shot = Shot(
            director.world,
            camera,
            drift.look_after(flown, director.world, camera.distance),
            seconds,
        )
        return Moment(shot, self.speed, autopilot=True, free=True)

    def calls(self, start: float, end: float) -> list[Call]:
        return []
