"""The flights that are timed."""

import math

from flyby.director.autopilot import autopilot
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.handling import CRUISE

VALLEY, HIGH_TURN = "valley", "high turn"
FPS = 60
_ALTITUDE, _BANK, _PITCH = 500.0, 30.0, -15.0
_TURN_RATE = 24.0  # degrees a second
_CLEARANCE = 40.0


def cameras_of(flight: str, world: World, frames: int) -> list[Camera]:
    if flight == VALLEY:
        return list(autopilot(world, frames / FPS, FPS))
    return high_turn(world, frames)


def high_turn(world: World, frames: int) -> list[Camera]:
    """A banked turn at cruising speed, 500 units up, or higher where the ground is."""
    radius, cameras = CRUISE / math.radians(_TURN_RATE), []
    for frame in range(frames):
        yaw = _TURN_RATE * frame / FPS
        x = 256 + radius * (1 - math.cos(math.radians(yaw)))
        distance = radius * math.sin(math.radians(yaw))
        altitude = max(_ALTITUDE, world.height(x, distance) + _CLEARANCE)
        cameras.append(Camera(x, altitude, distance, _BANK, _PITCH, yaw))
    return cameras
