"""Motion blur: a frame as the mean of what the camera saw while its shutter was open."""

import math
from dataclasses import replace

from flyby.base.size import Size
from flyby.model.moment import Moment, Take
from flyby.model.shot import Shot

_MOST_SHOTS = 31
_GAP = 1.5  # pixels that the nearest ground may move from one shot to the next
_HALVINGS, _ABRUPT = 10, 0.1  # after so many, a cut still holds this share of all that moves


def exposure(take: Take, moment: Moment, seconds: float, open_for: float, size: Size) -> list[Shot]:
    """The shots to blend for the `moment` at `seconds`. The less that moves, the fewer they are."""
    shot = moment.shot
    pixels = max(size) / 2 / math.tan(math.radians(shot.camera.fov / 2))  # to a radian
    first, last = (
        seconds if _cut_between(take, seconds, end, _GAP / pixels) else end
        for end in (seconds - open_for / 2, seconds + open_for / 2)
    )
    count = math.ceil(pixels * _smear(take.at(first).shot, take.at(last).shot) / _GAP)
    if count <= 1:
        return [shot]
    count = min(count, _MOST_SHOTS) | 1  # odd, so that one lies in the middle
    passing = (take.at(first + (last - first) * (i + 0.5) / count).shot for i in range(count))
    return [replace(shot, camera=s.camera, clock=s.clock, trace=s.trace) for s in passing]


def _cut_between(take: Take, start: float, end: float, unseen: float) -> bool:
    """A move shrinks with the time in which it is looked for, and a cut does not."""
    end += (start - end) * 1e-4  # a shutter that is always open closes just as the next one opens
    a, b = take.at(start).shot, take.at(end).shot
    if (a.world.seed, a.world.wraps) != (b.world.seed, b.world.wraps):
        return True
    least = max(_smear(a, b) * _ABRUPT, unseen)
    for _ in range(_HALVINGS):
        if _smear(a, b) < least:
            return False
        middle = take.at(half := (start + end) / 2).shot
        if _smear(a, middle) > _smear(middle, b):
            end, b = half, middle
        else:
            start, a = half, middle
    return _smear(a, b) >= least


def _smear(shot: Shot, other: Shot) -> float:
    """Roughly the most that anything in view moves from one shot to the other, in radians."""
    a, b = shot.camera, other.camera
    turns = (b.yaw - a.yaw, b.pitch - a.pitch, b.bank - a.bank, b.fov - a.fov)
    moved = math.dist((a.x, a.altitude, a.distance), (b.x, b.altitude, b.distance))
    clearance = max(a.altitude - shot.world.height(a.x, a.distance), 1.0)
    # The nearest ground in view is seen aslant, at about twice the height.
    return math.radians(math.hypot(*(math.remainder(t, 360) for t in turns))) + moved / (
        3 * clearance
    )
