"""The craft's limits, and the attitude in which it flies. Speeds are world units a second."""

import math

from flyby.base.constants import SPACING

CRUISE = 2.0 * SPACING
SLOWEST, FASTEST = 0.1 * CRUISE, 4.0 * CRUISE
CLEARANCE = 16.0  # that the autopilot keeps
# What the offline autopilot accepts.
SPEED_RANGE = (0.0, 20 * CRUISE)
CLEARANCE_RANGE = (1.0, 400.0)
START_RANGE = (-1e12, 1e12)
LONGEST_FLIGHT = 1_000_000.0  # seconds
FPS_RANGE = (0.001, 1000.0)

_BANK, _YAW, _PITCH = 9.0, 14.0, 7.0  # degrees at full deflection
_RESTING_PITCH, _LOOK_DOWN = -2.0, 8.0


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
