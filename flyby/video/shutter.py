"""Motion blur: a frame as the mean of what the camera saw while its shutter was open."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from flyby.base.size import Size
from flyby.model.camera import Camera
from flyby.model.moment import Moment, Take
from flyby.model.shot import Shot
from flyby.recording.transcript import jumped

_MOST_SHOTS = 32
_GAP = 1.5  # pixels that the nearest ground may move from one shot to the next
_GAMMA = 2.2
_LIGHT = np.linspace(0.0, 1.0, 256, dtype=np.float32) ** _GAMMA


def exposure(take: Take, moment: Moment, seconds: float, open_for: float, size: Size) -> list[Shot]:
    """The shots to blend for the `moment` at `seconds`. The less that moves, the fewer they are."""
    shot, ends = moment.shot, []
    for end in (seconds - open_for / 2, seconds + open_for / 2):
        ends.append(seconds if jumped(moment, take.at(end), open_for / 2) else end)  # never a cut
    first, last = ends
    focal = max(size) / 2 / math.tan(math.radians(shot.camera.fov / 2))
    count = math.ceil(
        focal * _smear(shot, take.at(first).shot.camera, take.at(last).shot.camera) / _GAP
    )
    if count <= 1:
        return [shot]
    count = min(count, _MOST_SHOTS)
    passing = (take.at(first + (last - first) * (i + 0.5) / count).shot for i in range(count))
    return [replace(shot, camera=other.camera, clock=other.clock) for other in passing]


def blend(shots: list[Shot], draw: Callable[[Shot], NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """The mean of light, not of display values, so that highlights streak as they do on film."""
    picture = draw(shots[0])
    if len(shots) == 1:
        return picture
    light = _LIGHT[picture]
    for shot in shots[1:]:
        light += _LIGHT[draw(shot)]
    return np.rint(255.0 * (light / len(shots)) ** (1 / _GAMMA)).astype(np.uint8)


def _smear(shot: Shot, a: Camera, b: Camera) -> float:
    """Roughly the most that anything in view moves from one camera to the other, in radians."""
    turns = (b.yaw - a.yaw, b.pitch - a.pitch, b.bank - a.bank, b.fov - a.fov)
    moved = math.dist((a.x, a.altitude, a.distance), (b.x, b.altitude, b.distance))
    clearance = max(a.altitude - shot.world.height(a.x, a.distance), 1.0)
    # The nearest ground in view is seen aslant, at about twice the height.
    return math.radians(math.hypot(*(math.remainder(t, 360) for t in turns))) + moved / (
        3 * clearance
    )
