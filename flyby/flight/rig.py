"""The camera of a paused window. It goes anywhere but into the ground."""

import math
from dataclasses import replace

from flyby.flight.craft import HULL, approach
from flyby.ground.world import World
from flyby.model.camera import FOV_RANGE, Camera
from flyby.model.handling import clamp, free_ceiling, short_way

Push = tuple[float, float, float]  # right, up and ahead, each from -1 to 1

_LAG = 0.14  # seconds in which it starts and stops
_SLOWEST, _FASTEST = 30.0, 600.0  # units a second: slow enough by the ground to frame a rock


class Rig:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._push: Push = (0.0, 0.0, 0.0)

    def look(self, right: float, up: float) -> None:
        """Turns by shares of the field of view, so that a long lens is as easy to aim."""
        camera = self.camera
        yaw, pitch = camera.yaw + right * camera.fov, camera.pitch + up * camera.fov
        self.camera = replace(camera, yaw=short_way(yaw), pitch=clamp(pitch, 90.0))

    def roll(self, degrees: float) -> None:
        self.camera = replace(self.camera, bank=short_way(self.camera.bank + degrees))

    def zoom(self, factor: float) -> None:
        fov = 2.0 * math.degrees(math.atan(math.tan(math.radians(self.camera.fov / 2)) / factor))
        self.camera = replace(self.camera, fov=min(max(fov, FOV_RANGE[0]), FOV_RANGE[1]))

    def move(self, world: World, push: Push, seconds: float) -> None:
        """Ahead is level whatever the pitch, as on a dolly."""
        if seconds <= 0 or max(map(abs, (*push, *self._push))) < 0.005:
            return
        self._push, (right, up, ahead) = zip(
            *(approach(*pair, _LAG, seconds) for pair in zip(self._push, push, strict=True)),
            strict=True,
        )
        camera = self.camera
        clearance = max(camera.altitude - world.height(camera.x, camera.distance), 0.0)
        way = min(_SLOWEST + clearance, _FASTEST) * seconds
        sin, cos = math.sin(math.radians(camera.yaw)), math.cos(math.radians(camera.yaw))
        x = camera.x + way * (right * cos + ahead * sin)
        distance = camera.distance + way * (ahead * cos - right * sin)
        floor = world.highest(x - HULL, x + HULL, distance - HULL, distance + HULL) + HULL
        ceiling = free_ceiling(world.source.bounds[1])
        altitude = min(camera.altitude + way * up, max(camera.altitude, ceiling))
        self.camera = replace(camera, x=x, altitude=max(altitude, floor), distance=distance)
