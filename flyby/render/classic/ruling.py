"""Which lines a view is drawn with. Every one is fixed to the ground, and can only fade.

On the course they are the ten curves. Off it they reach to the horizon and thin out with distance
and height, and belong to whichever of four families, 45 degrees apart, lies most across the view.
"""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flyby.base.constants import CURVES, SPACING
from flyby.ground.grid import Heights
from flyby.ground.world import World
from flyby.model.camera import FOV, Camera
from flyby.model.handling import short_way
from flyby.render.clipmap.sector import FARTHEST, place_of

PERIOD = 64 * SPACING  # after which the pattern of near and far curves repeats
_TEN_CURVES = float(CURVES * SPACING)
_APART = 45.0  # degrees between two families
# Where a view begins to be off the course, and where it is wholly so.
_TURNED = (19.5, 25.5)  # degrees of yaw; the craft glances by 14
_LOOKING_DOWN = (-8.0, 4.0)  # degrees beyond half the field of view
_ZOOMED = (50.0, 35.0)  # degrees of field of view
_ASIDE = (0.0, 150.0)  # beyond the home lane
_ABOVE = (135.0, 200.0)  # altitudes, or as far above a terrain's ceiling if that is higher
_DENSITY = 9.0  # a curve shows until it is this many of its spacings from the eye
_NEAREST_HORIZON, _HORIZON = 2000.0, 15.0  # the reach: at least, and in heights above the country
_SURVEY_STEP, _SURVEY_SIDE = 128, 10  # the samples that give the country's height

_surveys: WeakKeyDictionary[World, tuple[tuple[int, int], Heights]] = WeakKeyDictionary()
_latest: "WeakKeyDictionary[World, tuple[Camera, Ruling]]" = WeakKeyDictionary()


class Family(NamedTuple):
    """Parallel curves, and the eye's place among them."""

    heading: float  # radians right of +distance, square across them
    past: float  # how far that way the eye is
    along: float  # and how far to the right
    weight: float  # their brightness


class Spread(NamedTuple):
    """Curves lie `closest` apart, or else their distance from the eye over `density`."""

    closest: float
    height: float  # of the eye above the country
    density: float


class Ruling(NamedTuple):
    off_course: float  # 0 to 1
    reach: float
    spread: Spread
    families: tuple[Family, ...]


def _between(value: float, ends: tuple[float, float]) -> float:
    share = min(max((value - ends[0]) / (ends[1] - ends[0]), 0.0), 1.0)
    return share * share * (3.0 - 2.0 * share)


def course_of(world: World, camera: Camera, share: float = 1.0) -> Ruling:
    """The ten curves, at a share of their brightness."""
    families = (_family(world, camera, 0, share),) if share else ()
    return Ruling(0.0, _TEN_CURVES, Spread(SPACING, 0.0, math.inf), families)


def ruling_of(world: World, camera: Camera) -> Ruling:
    """A frame asks several times."""
    if world not in _latest or _latest[world][0] != camera:
        _latest[world] = camera, _ruled(world, camera)
    return _latest[world][1]


def _ruled(world: World, camera: Camera) -> Ruling:
    if not (off := _off_course(world, camera)):
        return course_of(world, camera)
    height = max(camera.altitude - _country(world, camera), 0.0)
    zoom = math.tan(math.radians(FOV / 2)) / math.tan(math.radians(camera.fov / 2))
    zoom = min(max(zoom, 1.0), 6.0)
    far = min(zoom * math.hypot(_NEAREST_HORIZON, _HORIZON * height), FARTHEST)
    finer = min(zoom * 8.0 ** _between(-camera.pitch, (10.0, 70.0)) * 2.0, 8.0)

    turn, share = divmod(camera.yaw % 360 / _APART, 1.0)
    later = _between(share * _APART, _TURNED)
    weights = (int(turn), 1.0 - later), (int(turn) + 1, later)
    families = tuple(_family(world, camera, *pair) for pair in weights if pair[1])
    spread = Spread(SPACING / finer**off, height, zoom * _DENSITY / off)
    return Ruling(off, _TEN_CURVES * (far / _TEN_CURVES) ** off, spread, families)


def _family(world: World, camera: Camera, turn: int, share: float) -> Family:
    heading = math.radians(turn % 4 * _APART)
    sin, cos = round(math.sin(heading), 15), round(math.cos(heading), 15)
    past, along = camera.x * sin + camera.distance * cos, camera.x * cos - camera.distance * sin
    return Family(heading, past % PERIOD, along % 4096, share * (2.0 - share))


def _off_course(world: World, camera: Camera) -> float:
    """Real ground has no curves of its own to keep to."""
    if world.description.heightmap:
        return 1.0
    raised = 0.0
    if camera.altitude > _ABOVE[0]:
        ceiling = sum(kind.ceiling * share for kind, share in world.blend_at(camera.distance))
        raised = max(ceiling + 10.0 - _ABOVE[0], 0.0)
    return max(
        _between(abs(short_way(camera.yaw)), _TURNED),
        _between(-camera.pitch - camera.fov / 2, _LOOKING_DOWN),
        _between(camera.fov, _ZOOMED),
        _between(world.source.outside(camera.x, camera.distance), _ASIDE),
        _between(camera.altitude - raised, _ABOVE),
    )


def _country(world: World, camera: Camera) -> float:
    """The mean height round the camera, which changes smoothly as that moves."""
    (column, right), (row, ahead) = (divmod(at / _SURVEY_STEP, 1) for at in place_of(world, camera))
    behind = _SURVEY_SIDE // 2 - 1
    corner = (int(column) - behind) * _SURVEY_STEP, (int(row) - behind) * _SURVEY_STEP
    if world not in _surveys or _surveys[world][0] != corner:
        patch = world.source.patch(*corner, _SURVEY_SIDE, _SURVEY_SIDE, _SURVEY_STEP, smooth=True)
        _surveys[world] = corner, patch.surface
    offsets = np.arange(_SURVEY_SIDE) - behind - np.array([[ahead], [right]])
    rows, columns = 1.0 - np.abs(offsets) / (_SURVEY_SIDE / 2)
    return float(rows @ _surveys[world][1] @ columns / (rows.sum() * columns.sum()))
