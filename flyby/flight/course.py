"""The autopilot's line through a world. It depends on distance alone, so it can start anywhere."""

from functools import lru_cache

from flyby.base.constants import SPACING
from flyby.base.errors import InputError
from flyby.ground.fractal.noise import spline
from flyby.ground.world import World
from flyby.model import handling
from flyby.model.camera import FOV, Camera, check_number
from flyby.model.handling import CLEARANCE, CRUISE, attitude

_WINGSPAN = 5.0  # ground this far to either side counts as being below the craft
_GLANCE = 45.0  # the craft turns to where its line goes over this distance
_STRETCH = SPACING // 3  # rows that are looked over in one go


class Course:
    """Follows the valley, at least `clearance` above the ground."""

    def __init__(self, world: World, clearance: float = CLEARANCE) -> None:
        if not isinstance(world, World):
            raise InputError(f"the autopilot's world must be a World, not {world!r:.40}.")
        self._world = world
        self._clearance = check_number("clearance", clearance, *handling.CLEARANCE_RANGE)
        self._pair_top = lru_cache(maxsize=32)(self._find_pair_top)
        self._knots = lru_cache(maxsize=8)(self._find_knots)

    def __reduce__(self) -> tuple[type["Course"], tuple[World, float]]:
        return Course, (self._world, self._clearance)  # its cache cannot be pickled

    def point(self, distance: float) -> tuple[float, float]:
        """`x` and altitude."""
        pair, t = divmod(distance / SPACING, 1.0)
        a, b, c, d = self._knots(int(pair))
        return self._world.valley(distance), spline(a, b, c, d, t) + self._clearance

    def camera(self, distance: float, speed: float, fov: float = FOV) -> Camera:
        x, altitude = self.point(distance)
        next_x, next_altitude = self.point(distance + _GLANCE)
        pace = max(speed, CRUISE) / _GLANCE
        above = altitude - self._world.source.datum(distance)
        angles = attitude(
            (next_x - x) * pace, (next_altitude - altitude) * pace, pace * _GLANCE, above
        )
        return Camera(x, altitude, distance, *angles, fov)

    def _find_knots(self, pair: int) -> list[float]:
        """All four clear this pair, and a B-spline never dips below its lowest knot."""
        tops = [self._pair_top(pair + i) for i in range(-3, 4)]
        return [max(tops[i : i + 4]) for i in range(4)]

    def _find_pair_top(self, pair: int) -> float:
        tops = []
        for near in range(pair * SPACING, (pair + 1) * SPACING, _STRETCH):
            line = [self._world.valley(near + share * _STRETCH) for share in (0.0, 0.5, 1.0)]
            left, right = min(line) - _WINGSPAN, max(line) + _WINGSPAN
            tops.append(self._world.highest(left, right, near, near + _STRETCH))
        return max(tops)
