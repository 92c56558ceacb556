"""Where in the picture an alien is: far down the canyon at first, and at last before the craft."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.size import Size
from flyby.ground.grid import Floats
from flyby.model.lens import RetroScreen, make_lens
from flyby.model.look import STOPS
from flyby.model.shot import Face, Shot, face_box

# Distances still to fly: from which it is made ready, it shows, the day fails, and it stoops.
AWAITED, SIGHTED, _DUSK, _STOOPS = 1500.0, 1000.0, 480.0, 70.0
COLUMNS = 24  # across it, for each of which the skyline is found
_BEYOND, _ASIDE = 55.0, -8.0  # where it stands, from the end of the course
_SIDE, _SUNK = 50.0, 0.08  # of its square, in units, and the share of that which is underground
_STRIDE = 8.0  # between the places at which the ground may hide it
_GLOOM = 4.2  # stops of light that the land loses


class Sighting(NamedTuple):
    centre: tuple[float, float]  # of its square, in pixels
    side: float
    angle: float  # radians
    afar: float  # 0 when it is met; 1 while it is only a shape
    shown: float  # 0 to 1, as it comes into sight
    skyline: Floats  # for each column, the share of the square from its top that is in view


def _within(away: float, reach: float) -> float:
    """Eases from 0 at `reach` to 1 at nothing."""
    share = min(max(1.0 - away / reach, 0.0), 1.0)
    return share * share * (3.0 - 2.0 * share)


def gloom(shot: Shot) -> float:
    """The land darkens as its alien draws near, from 0 to 1."""
    return _within(face.away, _DUSK) * (1.0 - face.beamed) if (face := shot.face) else 0.0


def overshadowed(shot: Shot) -> Shot:
    if not shot.face:
        return shot
    stops = max(shot.look.exposure - _GLOOM * gloom(shot), STOPS[0])
    return replace(shot, look=replace(shot.look, exposure=stops))


def sighting(shot: Shot, face: Face, size: Size) -> Sighting:
    left, top, side = face_box(size)
    met = np.array([left + side / 2, top + side / 2, side, 0.0])
    skyline = np.full(COLUMNS, 2.0)
    if face.away:
        camera, near = shot.camera, _within(face.away, _STOOPS)
        ahead = face.away + _BEYOND
        x = shot.world.valley(camera.distance + ahead) + _ASIDE
        foot = shot.world.height(x, camera.distance + ahead) - _SUNK * _SIDE
        aside = x - camera.x
        aside = math.remainder(aside, SAMPLES) if shot.world.wraps else aside
        far = _projected(shot, size, (aside, foot - camera.altitude, ahead))
        met += (far - met) * (1.0 - near)
        skyline = 1.0 - (_hidden_below(shot, aside, ahead) - foot) / _SIDE
        skyline += (1.0 - skyline) * near
        skyline = np.minimum(skyline, 1.0) + 0.2 * near**8  # its foot never shows as an edge
    x, y, side, angle = met.tolist()
    afar, shown = 1.0 - _within(face.away, _DUSK), _within(face.away - 0.75 * SIGHTED, SIGHTED / 4)
    return Sighting((x, y), side, angle, afar, shown, skyline)


def _projected(shot: Shot, size: Size, foot: tuple[float, float, float]) -> Floats:
    """The middle, side and lean of the square that stands at an offset from the eye."""
    screen = RetroScreen.within(size) if shot.look.retro else RetroScreen(1, 0, 0)
    lens = screen.lens(shot.camera) if shot.look.retro else make_lens(shot.camera, size)
    points = np.add(foot, [(0.0, 0.0, 0.0), (0.0, 1.0, 0.0)]) @ lens.to_pixel
    depths = np.maximum(points[:, 2:], _BEYOND / 2)  # a paused camera may turn its back
    low, high = points[:, :2] / depths * screen.pixel
    side = _SIDE * lens.focal * screen.pixel / depths[0, 0] * (points[0, 2] > 0)
    angle = math.atan2(high[0] - low[0], low[1] - high[1])
    x, y = low + side / 2 * np.array([math.sin(angle), -math.cos(angle)])
    return np.array([x + screen.left, y, side, angle])


def _hidden_below(shot: Shot, aside: float, ahead: float) -> Floats:
    """For each column, the altitude up to which nearer ground hides it."""
    camera = shot.camera
    shares = np.arange(ahead, _STRIDE / 2, -_STRIDE)[:, None] / ahead
    across = aside + _SIDE * ((np.arange(COLUMNS) + 0.5) / COLUMNS - 0.5)
    ground = shot.world.height(camera.x + shares * across, camera.distance + shares * ahead)
    hidden: Floats = camera.altitude + ((ground - camera.altitude) / shares).max(axis=0)
    return hidden
