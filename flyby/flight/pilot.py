"""The autopilot at the controls of a craft: it joins the course from anywhere, and holds it."""

import math

from flyby.base.constants import SAMPLES
from flyby.flight.course import Course
from flyby.flight.craft import HULL, Controls, Craft
from flyby.model.handling import CLEARANCE, CRUISE, full_deflection

_LEAD = 0.11  # seconds; steering this far ahead makes up for the craft's inertia
_GAIN = 1.6  # each second, this share of the way back to the course
_LOOKOUT = (0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.2)  # seconds ahead that it checks for ground
_BERTH = 4.0
_ON_COURSE = 2.0
_SHARP_BEND = 0.7  # sideways for each unit ahead


def wrapped(offset: float) -> float:
    """The shortest way round the world to something `offset` to the right."""
    return (offset + SAMPLES / 2) % SAMPLES - SAMPLES / 2


def _clamp(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


class Pilot:
    def __init__(self, craft: Craft, clearance: float = CLEARANCE) -> None:
        self._craft, self._clearance = craft, clearance
        self._world, self._course = craft.world, Course(craft.world, clearance)

    def controls(self, speed: float) -> Controls:
        """What to do now, to fly at `speed` when the way is clear."""
        craft = self._craft
        if craft.world is not self._world:
            self._world, self._course = craft.world, Course(craft.world, self._clearance)
        full_sideways, full_upward = full_deflection(craft.speed)
        x, altitude = self._course.point(craft.distance)
        lead = craft.distance + _LEAD * craft.speed
        (x0, altitude0), (x1, altitude1) = map(self._course.point, (lead, lead + 1.0))
        joining = _clamp(_GAIN * wrapped(x - craft.x), 0.6 * full_sideways)
        sideways = (x1 - x0) * craft.speed + joining
        upward = (altitude1 - altitude0) * craft.speed + _GAIN * (altitude - craft.altitude)

        # The course is known to be clear. Only off it is there any need to look out.
        sunk = altitude - craft.altitude > self._clearance - 2 * HULL
        astray = sunk or abs(wrapped(x - craft.x)) > _ON_COURSE
        needed = self._climb_needed(max(craft.speed, 0.5 * CRUISE), x) if astray else -math.inf
        upward = max(upward, needed, -0.6 * full_upward)
        # What it cannot outclimb, it waits for.
        haste = min(max(1.6 - 1.2 * needed / full_upward, 0.0), 1.0)
        # Below cruising speed the craft turns more tightly, so it slows for the sharpest bends.
        bend = max(
            abs(self._world.valley(lead + ahead + 1.0) - self._world.valley(lead + ahead))
            for ahead in (0, 30, 60)
        )
        if bend > _SHARP_BEND:
            speed = min(speed, _SHARP_BEND * 0.7 * CRUISE / bend)
        return Controls(
            _clamp(haste * sideways / full_sideways, 1.0),
            _clamp(upward / full_upward, 1.0),
            haste * speed,
            heeds_ceiling=False,
        )

    def _climb_needed(self, speed: float, course_x: float) -> float:
        """The rate of climb that clears the ground on the way back to the course."""
        craft, world = self._craft, self._world
        offset, most = wrapped(craft.x - course_x), 0.6 * full_deflection(speed)[0]
        needed, x, since = -1e9, craft.x, 0.0
        for seconds in _LOOKOUT:
            near, far = craft.distance + speed * since, craft.distance + speed * seconds
            closed = _clamp(offset * _GAIN * seconds / (1.0 + _GAIN * seconds / 2), most * seconds)
            next_x = craft.x + world.valley(far) - course_x - closed
            coasting = x + _LEAD * craft.sideways if since == 0.0 else x
            left, right = min(x, next_x, coasting) - _BERTH, max(x, next_x, coasting) + _BERTH
            top = world.highest(left, right, near, far + _BERTH) + HULL + 2.0
            rise = top - craft.altitude
            needed = max(needed, rise / max(since, 0.1) if rise > 0 else rise / (seconds + 0.3))
            x, since = next_x, seconds
        return needed
