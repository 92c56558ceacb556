"""The flight model: a craft with inertia that never enters the ground."""

import math
from dataclasses import dataclass

from flyby.flight.course import Course
from flyby.model.camera import Camera
from flyby.model.handling import CLEARANCE, CRUISE, attitude, full_deflection
from flyby.terrain.world import World

HULL = 3.0  # the least height above the surface
_REACH = 2.5  # the hull's radius
_STEP = 1 / 120  # seconds; longer frames are flown in several steps
# Seconds to answer: the stick, the throttle, the brake, and the attitude's lean.
_STICK_LAG, _THROTTLE_LAG, _BRAKE_LAG, _LEAN_LAG = 0.11, 0.45, 0.16, 0.13
_SLIDING_SLOPE = 0.75  # the craft slides over gentler ground, and steeper ground is a wall
_SCRAPING_SPEED, _SCRAPE_LAG = 0.4, 0.25  # the share of its speed that a scrape leaves, how soon
_CREEP = 7.0  # units a second with which a cornered craft works its way out


@dataclass(frozen=True)
class Controls:
    sideways: float = 0.0  # -1 to 1
    upward: float = 0.0  # -1 to 1
    speed: float = CRUISE
    heeds_ceiling: bool = True  # the autopilot must be free to climb out of anywhere


def _approach(value: float, target: float, lag: float, seconds: float) -> tuple[float, float]:
    """Where an exponential approach ends, and its mean on the way: exact for any step."""
    decay = math.exp(-seconds / lag)
    gap = value - target
    return target + gap * decay, target + gap * (1.0 - decay) * lag / seconds


class Craft:
    def __init__(self, world: World, distance: float = 0.0, speed: float = CRUISE) -> None:
        """Starts on the autopilot's line, already moving."""
        self.world = world
        start = Course(world).camera(distance, speed)
        self.x, self.altitude, self.distance = start.x, start.altitude, distance
        self.sideways, self.upward, self.speed = 0.0, 0.0, speed
        self._angles = [start.bank, start.pitch, start.yaw]
        self.scraping = False  # during the last call of `advance`
        self.impact = 0.0  # the hardest blow in that call, as the speed into the surface

    @property
    def camera(self) -> Camera:
        return Camera(self.x, self.altitude, self.distance, *self._angles)

    def floor(self, x: float, distance: float) -> float:
        """The lowest altitude at which the hull is clear, of walls beside and ahead too."""
        height = self.world.height
        beside = max(height(x - _REACH, distance), height(x + _REACH, distance))
        return max(height(x, distance), beside, height(x, distance + _REACH)) + HULL

    def enter(self, world: World) -> None:
        """Flies on in another world, above its ground even if that has risen."""
        self.world = world
        floor = self.floor(self.x, self.distance)
        if self.altitude < floor:
            self.altitude = floor + CLEARANCE

    def advance(self, controls: Controls, seconds: float) -> None:
        self.scraping, self.impact = False, 0.0
        ceiling = sum(t.ceiling * share for t, share in self.world.blend_at(self.distance))
        steps = math.ceil(seconds / _STEP - 1e-9)
        for _ in range(steps):
            self._step(controls, ceiling, seconds / steps)

    def _step(self, controls: Controls, ceiling: float, seconds: float) -> None:
        full_sideways, full_upward = full_deflection(self.speed)
        # The climb eases off below the ceiling, and turns into a gentle descent above it.
        climb, most = controls.upward * full_upward, max(2.0 * (ceiling - self.altitude), -15.0)
        if climb > most and controls.heeds_ceiling and not self._over_a_summit():
            climb = most
        lag = _THROTTLE_LAG if controls.speed > self.speed else _BRAKE_LAG
        self.speed, forward = _approach(self.speed, controls.speed, lag, seconds)
        self.upward, upward = _approach(self.upward, climb, _STICK_LAG, seconds)
        self.sideways, sideways = _approach(
            self.sideways, controls.sideways * full_sideways, _STICK_LAG, seconds
        )

        x, distance = self.x + sideways * seconds, self.distance + forward * seconds
        altitude = self.altitude + upward * seconds
        if altitude >= self.floor(x, distance):
            self.x, self.altitude, self.distance = x, altitude, distance
        else:
            self._scrape(x, altitude, distance, seconds)
            slowed = min(self.speed, _SCRAPING_SPEED * controls.speed)
            self.speed, _ = _approach(self.speed, slowed, _SCRAPE_LAG, seconds)

        wanted = attitude(self.sideways, self.upward, self.speed, self.altitude)
        for i, angle in enumerate(wanted):
            self._angles[i], _ = _approach(self._angles[i], angle, _LEAN_LAG, seconds)

    def _over_a_summit(self) -> bool:
        return self.altitude < self.floor(self.x, self.distance + 20.0) + 20.0

    def _scrape(self, x: float, altitude: float, distance: float, seconds: float) -> None:
        """Moves as near to a place inside the ground as the surface allows."""
        floor = self.floor(x, distance)
        across = self.floor(x + 0.5, distance) - self.floor(x - 0.5, distance)
        along = self.floor(x, distance + 0.5) - self.floor(x, distance - 0.5)
        slope = math.hypot(across, along)
        into = (across * self.sideways + along * self.speed - self.upward) / math.hypot(slope, 1.0)
        self.scraping, self.impact = True, max(self.impact, into)

        travel = math.hypot(x - self.x, distance - self.distance)
        if slope < _SLIDING_SLOPE and floor - self.altitude <= travel:
            self.x, self.altitude, self.distance = x, floor, distance
            self.upward = max(self.upward, 0.0)
            return

        # A wall: keep the height, and give way downhill by as little as will do.
        altitude, away = max(altitude, self.altitude), -math.copysign(1.0, across)
        for share in (0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0):
            aside = x + away * share * travel
            if altitude >= self.floor(aside, distance):
                self.sideways, _ = _approach(
                    self.sideways, (aside - self.x) / seconds, 0.05, seconds
                )
                self.x, self.altitude, self.distance = aside, altitude, distance
                return

        # Head on: stop, and feel along the wall. Only in a corner is up the way out.
        self.speed, _ = _approach(self.speed, 0.0, 0.05, seconds)
        aside = self.x + away * 3.0 * _CREEP * seconds
        if abs(across) > 0.1 and altitude >= self.floor(aside, self.distance):
            self.x, self.altitude = aside, altitude
        else:
            self.altitude = altitude + _CREEP * seconds
