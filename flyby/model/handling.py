"""The craft's limits, and the attitude in which it flies. Speeds are world units a second."""

import math

from flyby.base.constants import SPACING

CRUISE = 2.0 * SPACING
CALM = 60.0  # of a journey
SLOWEST, FASTEST = 0.1 * CRUISE, 4.0 * CRUISE
CLEARANCE = 16.0  # that the autopilot keeps
CEILING = 1500.0  # of free flight, over all but the highest ground
_HEADROOM = 600.0  # that it leaves over any
TURN_RATE = 48.0  # degrees a second, at full deflection
STEEP = 1.7  # off the course the craft climbs and dives this much faster than on it
# What the offline autopilot accepts.
SPEED_RANGE = (0.0, 20 * CRUISE)
CLEARANCE_RANGE = (1.0, 400.0)
START_RANGE = (-1e12, 1e12)
LONGEST_FLIGHT = 1_000_000.0  # seconds
FPS_RANGE = (0.001, 1000.0)

_BANK, _YAW, _PITCH = 9.0, 14.0, 7.0  # degrees at full deflection
_RESTING_PITCH, _LOOK_DOWN = -2.0, 8.0


def clamp(value: float, limit: float = 1.0) -> float:
    return min(max(value, -limit), limit)


def free_ceiling(highest: float) -> float:
    """For ground that rises to `highest`."""
    return max(CEILING, highest + _HEADROOM)


def short_way(degrees: float) -> float:
    """The same angle, from -180 to 180."""
    return math.remainder(degrees, 360.0)


def full_deflection(speed: float) -> tuple[float, float]:
    """Sideways and vertical speed. Both grow with forward speed, or a fast craft could not turn."""
    reference = max(speed, 0.7 * CRUISE)
    return 0.72 * reference, 0.42 * reference


def attitude(
    sideways: float, upward: float, speed: float, altitude: float
) -> tuple[float, float, float]:
    """Bank, pitch and yaw for a velocity: the craft leans and looks where it is going.

    It also looks further down the higher it is, to keep the ground in view.
    """
    full_sideways, full_upward = full_deflection(speed)
    turn, climb = math.tanh(1.3 * sideways / full_sideways), math.tanh(1.3 * upward / full_upward)
    return (
        _BANK * turn,
        _RESTING_PITCH - _LOOK_DOWN * math.tanh(max(altitude - 30.0, 0.0) / 70.0) + _PITCH * climb,
        _YAW * turn,
    )


def turning_attitude(
    sideways: float, upward: float, speed: float, altitude: float, roll: float
) -> tuple[float, float, float]:
    """`attitude` for a craft that can turn, with `roll` from -1 to 1. Yaw is from its heading."""
    bank, pitch, yaw = attitude(sideways, upward, speed, altitude)
    full_bank = 20.0 + 28.0 * math.tanh(0.6 * speed / CRUISE)  # a faster turn needs more
    # Only a steep climb moves the nose much, so the course's gentle ones stay calm.
    climb = clamp(upward / (STEEP * full_deflection(speed)[1]))
    height = math.tanh(max(altitude - 200.0, 0.0) / 700.0)
    # High up the nose stays low in a climb, or there would be nothing but sky to see.
    nose = 13.0 * climb**3 if climb < 0 else 10.0 * (1.0 - height) ** 2 * climb**3
    return (
        1.6 * bank + full_bank * roll,
        pitch + nose - 5.0 * height,
        yaw + 7.0 * roll,
    )
