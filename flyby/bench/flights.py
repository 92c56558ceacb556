"""The flight that is timed beside the autopilot's."""

import math

from flyby.model.camera import Camera
from flyby.model.handling import CRUISE
from flyby.terrain.world import World

FPS = 60
_ALTITUDE, _BANK, _PITCH = 500.0, 30.0, -15.0
_TURN_RATE = 24.0  # degrees a second
_CLEARANCE = 40.0


def high_turn(world: World, frames: int) -> list[Camera]:
    """A banked turn at cruising speed, 500 units up, or higher where the ground is."""
    radius, cameras = CRUISE / math.radians(_TURN_RATE), []
    for frame in range(frames):
        yaw = _TURN_RATE * frame / FPS
        x, distance = 256 + radius * (1 - math.cos(math.radians(yaw))), radius * math.sin(math.radians(yaw))
        altitude = max(_ALTITUDE, world.height(x, distance) + _CLEARANCE)
        cameras.append(Camera(x, altitude, distance, _BANK, _PITCH, yaw))
    return cameras
