"""The flight model: a craft with inertia that never enters the ground."""

import math
from dataclasses import dataclass

from flyby.base.constants import SAMPLES
from flyby.flight.course import Course
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.handling import (
    CLEARANCE,
    CRUISE,
    TURN_RATE,
    attitude,
    free_ceiling,
    full_deflection,
    short_way,
    turning_attitude,
)

HULL = 3.0  # the least height above the surface
_REACH = 2.5  # the hull's radius
_WIDE, _LONG = 3.0, 14.0  # the way to either side and ahead that is looked over at once
_STEP = 1 / 120  # seconds; longer frames are flown in several steps
# Seconds to answer: the stick, the throttle, the brake, the attitude's lean, and a roll.
_STICK_LAG, _THROTTLE_LAG, _BRAKE_LAG, _LEAN_LAG, _ROLL_LAG = 0.11, 0.45, 0.16, 0.13, 0.2
_SLIDING_SLOPE = 0.75  # the craft slides over gentler ground, and steeper ground is a wall
_SCRAPING_SPEED, _SCRAPE_LAG = 0.4, 0.25  # the share of its speed that a scrape leaves, how soon
_CREEP = 7.0  # units a second with which a cornered craft works its way out


@dataclass(frozen=True)
class Controls:
    sideways: float = 0.0  # -1 to 1
    upward: float = 0.0  # -1 to 1 on the course, and up to STEEP either way off it
    speed: float = CRUISE
    heeds_ceiling: bool = True  # the autopilot must be free to climb out of anywhere
    turn: float = 0.0  # -1 to 1; positive is to the right


def approach(value: float, target: float, lag: float, seconds: float) -> tuple[float, float]:
    """Where an exponential approach ends, and its mean on the way: exact for any step."""
    decay = math.exp(-seconds / lag)
    gap = value - target
    return target + gap * decay, target + gap * (1.0 - decay) * lag / seconds


class Craft:
    """Its `speed` is along its heading, and `sideways` is to the right of that."""

    def __init__(self, world: World, distance: float = 0.0, speed: float = CRUISE) -> None:
        """Starts on the autopilot's line, already moving."""
        self.world = world
        start = Course(world).camera(distance, speed)
        self.x, self.altitude, self.distance = start.x, start.altitude, distance
        self.sideways, self.upward, self.speed = 0.0, 0.0, speed
        self.heading, self.turning = 0.0, 0.0  # degrees right of +distance, and those a second
        self.free = False  # of the terrain's ceiling
        self.retro = False
        self.scraping = False  # during the last call of `advance`
        self.impact = 0.0  # the hardest blow in that call, as the speed into the surface
        self._roll = 0.0  # -1 to 1; the turn and the bank both follow it
        self._angles = [start.bank, start.pitch, start.yaw]
        self._surveyed = world, math.inf, 0.0, 0.0  # from a place, with the highest ground ahead

    @property
    def figures(self) -> tuple[float, ...]:
        """Those of its camera."""
        bank, pitch, glance = self._angles
        return self.x, self.altitude, self.distance, bank, pitch, short_way(self.heading + glance)

    @property
    def camera(self) -> Camera:
        return Camera(*self.figures)

    @property
    def outside(self) -> float:
        """How far into the open land beside the course's lane it is."""
        return self.world.source.outside(self.x, self.distance)

    def offset_to(self, x: float) -> float:
        """How far to the right an `x` lies, by the shortest way if the world wraps."""
        return math.remainder(x - self.x, SAMPLES) if self.world.wraps else x - self.x

    def floor(self, x: float, distance: float) -> float:
        """The lowest altitude at which the hull is clear, of walls on every side too."""
        height = self.world.height
        beside = max(height(x - _REACH, distance), height(x + _REACH, distance))
        along = max(height(x, distance - _REACH), height(x, distance + _REACH))
        return max(height(x, distance), beside, along) + HULL

    def enter(self, world: World) -> None:
        """Flies on in another world, above its ground even if that has risen."""
        self.world = world
        if self.altitude < self.floor(self.x, self.distance):
            x, distance, room = self.x, self.distance, 2 * CLEARANCE
            top = world.highest(x - room, x + room, distance - room, distance + room)
            self.altitude = top + CLEARANCE

    def place(self, camera: Camera) -> None:
        """Puts it where a camera is, heading the same way. It levels out as it flies on."""
        self.x, self.altitude, self.distance = camera.x, camera.altitude, camera.distance
        self.heading = 0.0 if self.retro else short_way(camera.yaw)
        self._angles = [short_way(camera.bank), camera.pitch, 0.0]
        self.enter(self.world)

    def set_retro(self, retro: bool) -> None:
        """The 1988 rules know no turns and no great height. The picture cuts, so the craft may."""
        if retro and not self.retro:
            self.free = False
            self.heading = self.turning = self._roll = 0.0
            ceiling = self._own_ceiling()
            self.altitude = min(self.altitude, self.floor(self.x, self.distance) + ceiling)
        self.retro = retro

    def advance(self, controls: Controls, seconds: float) -> None:
        self.scraping, self.impact = False, 0.0
        ceiling = self._ceiling() if controls.heeds_ceiling else math.inf
        steps = math.ceil(seconds / _STEP - 1e-9)
        for _ in range(steps):
            self._step(controls, ceiling, seconds / steps)

    def _own_ceiling(self) -> float:
        return sum(t.ceiling * share for t, share in self.world.blend_at(self.distance))

    def _ceiling(self) -> float:
        """The terrain's own, which beside the course's lane rises faster than the country does."""
        source = self.world.source
        if self.free:
            return free_ceiling(source.bounds[1])
        own = source.datum(self.distance) + self._own_ceiling()
        return max(min(own + self.outside, free_ceiling(source.bounds[1])), own)

    def _step(self, controls: Controls, ceiling: float, seconds: float) -> None:
        full_sideways, full_upward = full_deflection(self.speed)
        # The climb eases off below the ceiling, and turns into a gentle descent above it.
        climb, most = controls.upward * full_upward, max(2.0 * (ceiling - self.altitude), -15.0)
        if climb > most and not self._over_a_summit():
            climb = most
        lag = _THROTTLE_LAG if controls.speed > self.speed else _BRAKE_LAG
        self.speed, forward = approach(self.speed, controls.speed, lag, seconds)
        self.upward, upward = approach(self.upward, climb, _STICK_LAG, seconds)
        self.sideways, sideways = approach(
            self.sideways, controls.sideways * full_sideways, _STICK_LAG, seconds
        )
        self._roll, roll = approach(self._roll, controls.turn, _ROLL_LAG, seconds)
        self.turning, turning = approach(self.turning, roll * TURN_RATE, _LEAN_LAG, seconds)
        self.heading = short_way(self.heading + turning * seconds)

        right, ahead = sideways * seconds, forward * seconds
        altitude = self.altitude + upward * seconds
        x, distance = self._place(right, ahead)
        if altitude > self._safe_altitude(x, distance) or altitude >= self.floor(x, distance):
            self.x, self.altitude, self.distance = x, altitude, distance
        else:
            self._scrape(right, ahead, altitude, seconds)
            slowed = min(self.speed, _SCRAPING_SPEED * controls.speed)
            self.speed, _ = approach(self.speed, slowed, _SCRAPE_LAG, seconds)

        above = self.altitude - self.world.source.datum(self.distance)
        motion = (self.sideways, self.upward, self.speed, above)
        wanted = attitude(*motion) if self.retro else turning_attitude(*motion, roll)
        for i, angle in enumerate(wanted):
            self._angles[i], _ = approach(self._angles[i], angle, _LEAN_LAG, seconds)

    def _place(self, right: float, ahead: float) -> tuple[float, float]:
        """The `x` and distance of a point that is given from the pilot's seat."""
        sin, cos = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        return self.x + right * cos + ahead * sin, self.distance + ahead * cos - right * sin

    def _safe_altitude(self, x: float, distance: float) -> float:
        """No lower than the `floor`, and quicker to find: it holds for several steps."""
        world, middle, near, top = self._surveyed
        if not (world is self.world and abs(x - middle) <= _WIDE and 0 <= distance - near <= _LONG):
            sides = x - _WIDE - _REACH, x + _WIDE + _REACH
            top = self.world.highest(*sides, distance - _REACH, distance + _LONG + _REACH)
            self._surveyed = self.world, x, distance, top
        return top + HULL + 0.01

    def _floor_at(self, right: float, ahead: float) -> float:
        return self.floor(*self._place(right, ahead))

    def _move(self, right: float, ahead: float, altitude: float) -> None:
        (self.x, self.distance), self.altitude = self._place(right, ahead), altitude

    def _over_a_summit(self) -> bool:
        return self.altitude < self._floor_at(0.0, 20.0) + 20.0

    def _scrape(self, right: float, ahead: float, altitude: float, seconds: float) -> None:
        """Moves as near to a place inside the ground as the surface allows."""
        floor = self._floor_at(right, ahead)
        across = self._floor_at(right + 0.5, ahead) - self._floor_at(right - 0.5, ahead)
        along = self._floor_at(right, ahead + 0.5) - self._floor_at(right, ahead - 0.5)
        slope = math.hypot(across, along)
        into = (across * self.sideways + along * self.speed - self.upward) / math.hypot(slope, 1.0)
        self.scraping, self.impact = True, max(self.impact, into)

        travel = math.hypot(right, ahead)
        if slope < _SLIDING_SLOPE and floor - self.altitude <= travel:
            self._move(right, ahead, floor)
            self.upward = max(self.upward, 0.0)
            return

        # A wall: keep the height, and give way downhill by as little as will do.
        altitude, away = max(altitude, self.altitude), -math.copysign(1.0, across)
        for share in (0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0):
            aside = right + away * share * travel
            if altitude >= self._floor_at(aside, ahead):
                self.sideways, _ = approach(self.sideways, aside / seconds, 0.05, seconds)
                self._move(aside, ahead, altitude)
                return

        # Head on: stop, and feel along the wall. Only in a corner is up the way out.
        self.speed, _ = approach(self.speed, 0.0, 0.05, seconds)
        aside = away * 3.0 * _CREEP * seconds
        if abs(across) > 0.1 and altitude >= self._floor_at(aside, 0.0):
            self._move(aside, 0.0, altitude)
        else:
            self.altitude = altitude + _CREEP * seconds
