"""The view that follows the rocket: down stays down, and it closes in near the rock."""

import math

from flyby.planet.rocket import Rocket
from flyby.planet.view import HALF_VIEW, MAX_ZOOM, MIN_ZOOM, Viewport, point_of

RAISED = 0.09  # of the picture's shorter side: the rocket is above its middle, to show more ground

_NEAREST, _FARTHEST = 5.0, 2.9  # zooms, near the rock with a rocket of the usual size, and at speed
_USUAL_RADIUS = 0.02
_SIGHT = 1.15  # zoom times the distance that should be in view
_WARNING = 1.5  # seconds of flight that should be
_ZOOMING, _CUTTING = 0.8, 1.4  # seconds


class Chase:
    """It comes down from orbit's view at first."""

    def __init__(self, rocket: Rocket) -> None:
        self._rocket, self._closer = rocket, 1.0
        self._zoom = self._wanted_zoom()
        self._shows = (False, rocket.wrecks)
        self._from, self._progress = Viewport(), 0.0
        self.viewport = self._from

    def magnify(self, factor: float) -> None:
        self._closer = min(max(self._closer * factor, 0.25), 3.0)

    def advance(self, seconds: float, *, whole_planet: bool = False) -> None:
        if self._shows != (shows := (whole_planet, self._rocket.wrecks)):
            self._shows, self._from, self._progress = shows, self.viewport, 0.0
        self._zoom *= (self._wanted_zoom() / self._zoom) ** -math.expm1(-seconds / _ZOOMING)
        self._progress = min(self._progress + seconds / _CUTTING, 1.0)
        place = self._rocket.pose[0]
        up = point_of(place / abs(place))
        centre = point_of(place - complex(*up) * RAISED * 2 * HALF_VIEW / self._zoom)
        goal = Viewport(up=up) if whole_planet else Viewport(centre, self._zoom, up)
        self.viewport = self._from.towards(goal, self._progress)

    def _wanted_zoom(self) -> float:
        rocket = self._rocket
        clearance = rocket.surface.clearance(rocket.position)
        zoom = _SIGHT / (clearance + _WARNING * abs(rocket.velocity) + 0.1)
        zoom = min(max(zoom, _FARTHEST), _NEAREST, _SIGHT / max(clearance, 0.01))
        zoom = min(zoom, _NEAREST * (_USUAL_RADIUS / rocket.planet.rocket_radius) ** 0.6)
        return min(max(zoom * self._closer, MIN_ZOOM), MAX_ZOOM)
