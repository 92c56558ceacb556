"""The autopilot at the controls of a craft: it joins the course from anywhere, and holds it."""

import math

from flyby.flight.course import Course
from flyby.flight.craft import HULL, Controls, Craft
from flyby.model.handling import (
    CLEARANCE,
    CRUISE,
    FASTEST,
    STEEP,
    clamp,
    full_deflection,
    short_way,
)

_LEAD = 0.11  # seconds; steering this far ahead makes up for the craft's inertia
_GAIN = 1.6  # each second, this share of the way back to the course
_LOOK_AHEAD = (0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.2)  # seconds ahead that it checks for ground
_BERTH = 4.0
_ON_COURSE = 2.0
_SHARP_BEND = 0.7  # sideways for each unit ahead
_NEAR = 130.0  # this near the course it slides in sideways, and from farther it turns towards it
_FULL_TURN = 36.0  # degrees off the heading wanted that call for full deflection
_GLIDE = 0.3  # on its way in it comes down this much for each unit


def turn_towards(craft: Craft, heading: float) -> float:
    """The deflection that brings the craft round the short way, and levels it out in time."""
    return clamp(short_way(heading - craft.heading) / _FULL_TURN)


def _ramp(value: float, start: float, end: float) -> float:
    """0 at the start and 1 at the end, whichever is the greater."""
    return min(max((value - start) / (end - start), 0.0), 1.0)


class Pilot:
    def __init__(self, craft: Craft, clearance: float = CLEARANCE) -> None:
        self._craft, self._clearance = craft, clearance
        self._world, self._course = craft.world, Course(craft.world, clearance)

    @property
    def on_course(self) -> bool:
        craft = self._craft
        x, altitude = self._point(craft.distance)
        miss = math.hypot(craft.offset_to(x), altitude - craft.altitude)
        return miss < 2 * _ON_COURSE and abs(craft.heading) < 1.0

    def controls(self, speed: float) -> Controls:
        """What to do now, to fly at `speed` when the way is clear."""
        craft = self._craft
        full_sideways, full_upward = full_deflection(craft.speed)
        x, altitude = self._point(craft.distance)
        aside, above = craft.offset_to(x), craft.altitude - altitude
        # From afar it points at the course, and hurries once it does.
        beyond = 0.0 if craft.retro else max(abs(aside) - _NEAR, 0.0)
        heading = math.degrees(math.atan2(math.copysign(beyond, aside), 80.0 + 1.5 * craft.speed))
        turn = turn_towards(craft, heading)
        speed += max(FASTEST - speed, 0.0) * _ramp(beyond, 300.0, 1500.0) * (1.0 - abs(turn))
        # It follows the course's own bends and slopes only as far as it is beside it.
        ahead = _ramp(abs(craft.heading), 60.0, 15.0)
        beside = ahead * _ramp(beyond, _NEAR, 0.0)

        lead = craft.distance + _LEAD * craft.speed
        (x0, altitude0), (x1, altitude1) = map(self._point, (lead, lead + 1.0))
        joining = clamp(_GAIN * aside, 0.6 * full_sideways)
        sideways = beside * (x1 - x0) * craft.speed + ahead * joining
        excess = above - min(max(above, 0.0), _GLIDE * beyond)
        upward = beside * (altitude1 - altitude0) * craft.speed - _GAIN * excess
        dive = 0.6 + (STEEP - 0.6) * _ramp(excess, 60.0, 300.0)

        # The course is known to be clear. Only off it is there any need to look out.
        astray = -above > self._clearance - 2 * HULL or abs(aside) > _ON_COURSE
        needed = -math.inf
        if astray and beside:
            needed = self._climb_needed(max(craft.speed, 0.5 * CRUISE), x)
        upward = max(min(max(upward, needed) / full_upward, 1.0), -dive)
        # What it cannot outclimb, it waits for.
        haste = min(max(1.6 - 1.2 * needed / full_upward, 0.0), 1.0)
        # Below cruising speed the craft turns more tightly, so it slows for the sharpest bends.
        valley = self._world.source.valley
        bend = max([abs(valley(lead + more + 1.0) - valley(lead + more)) for more in (0, 30, 60)])
        if bend > _SHARP_BEND and beside:
            speed = min(speed, _SHARP_BEND * 0.7 * CRUISE / bend)
        return Controls(
            clamp(haste * sideways / full_sideways),
            upward,
            haste * speed,
            heeds_ceiling=False,
            turn=turn,
        )

    def _point(self, distance: float) -> tuple[float, float]:
        if (world := self._craft.world) is not self._world:
            self._world, self._course = world, Course(world, self._clearance)
        return self._course.point(distance)

    def _climb_needed(self, speed: float, course_x: float) -> float:
        """The rate of climb that clears the ground on the way back to the course."""
        craft, world = self._craft, self._world
        offset, most = -craft.offset_to(course_x), 0.6 * full_deflection(speed)[0]
        needed, x, since = -1e9, craft.x, 0.0
        for seconds in _LOOK_AHEAD:
            near, far = craft.distance + speed * since, craft.distance + speed * seconds
            closed = clamp(offset * _GAIN * seconds / (1.0 + _GAIN * seconds / 2), most * seconds)
            next_x = craft.x + world.valley(far) - course_x - closed
            coasting = x + _LEAD * craft.sideways if since == 0.0 else x
            left, right = min(x, next_x, coasting) - _BERTH, max(x, next_x, coasting) + _BERTH
            top = world.highest(left, right, near, far + _BERTH) + HULL + 2.0
            rise = top - craft.altitude
            needed = max(needed, rise / max(since, 0.1) if rise > 0 else rise / (seconds + 0.3))
            x, since = next_x, seconds
        return needed
