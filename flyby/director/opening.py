"""The first view of real ground: from the air, towards its grandest place."""

import math

import numpy as np

from flyby.director.survey import Survey, charted
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.handling import short_way
from flyby.model.look import Look

_BEARINGS = np.linspace(0.0, math.tau, 24, endpoint=False)
_COLUMNS = np.radians(np.linspace(-33.0, 33.0, 9))
_RANGES = np.geomspace(0.03, 4.0, 40)  # in reaches
_REACH = 700.0  # units from the place, on ground that is large enough
_LEAST_CLEARANCE = 24.0


def opening_view(world: World, look: Look | None = None) -> Camera:
    """Its way ahead is clear, and it shows slopes and water in a good light."""
    source = world.source
    x, distance = source.focus(0.0)
    left, near, right, far = source.extent or (0.0, 0.0, math.inf, math.inf)
    reach = min(_REACH, max(0.6 * min(right - left, far - near), 60.0))
    survey = Survey(source, x, distance, 3.0 * reach, max(int(reach / 28), 2))

    yaws, radii = (a.ravel() for a in np.meshgrid(_BEARINGS, reach * np.array([0.5, 0.8, 1.15])))
    xs, distances = x - radii * np.sin(yaws), distance - radii * np.cos(yaws)
    rays, ranges = (yaws[:, None] + _COLUMNS)[..., None], reach * _RANGES
    places = (
        xs[:, None, None] + ranges * np.sin(rays),
        distances[:, None, None] + ranges * np.cos(rays),
    )
    heights = survey.height(*places)  # (cameras, columns, ranges)
    low, high = np.quantile(survey.heights[_middle(len(survey.xs))], (0.02, 0.995))
    relief = max(high - low, 0.05 * reach)
    ahead = heights[:, 3:6, _RANGES < 0.6].max(axis=(1, 2))
    altitudes = np.maximum(
        ahead + max(_LEAST_CLEARANCE, 0.1 * relief), low + max(0.85 * relief, 0.12 * reach)
    )

    angles = np.maximum.accumulate((heights - altitudes[:, None, None]) / ranges, axis=2)
    shares = np.diff(angles.clip(-0.45, 0.3), axis=2)  # of the picture's height
    upright = (np.diff(heights, axis=2) / np.diff(ranges)).clip(0.0, 1.0)
    real = charted(source, *places)[..., 1:]
    seen = (shares * real * (0.15 + upright) * (_RANGES[1:] > 0.3)).sum(axis=2).mean(axis=1)
    water = (shares * survey.wet(*places)[..., 1:]).sum(axis=2).mean(axis=1)
    merits = seen / (seen.max() + 1e-9) + 0.5 * np.minimum(water / 0.04, 1.0)
    merits += 0.6 * angles[..., -1].std(axis=1) / 0.1 - 0.7 * (altitudes - low) / relief
    sun = math.radians((look or Look()).sun_angles[0])
    merits += 0.3 * (abs(np.sin(yaws - sun)) - np.cos(yaws - sun) + charted(source, xs, distances))

    best = int(merits.argmax())
    x, distance, room = float(xs[best]), float(distances[best]), _LEAST_CLEARANCE
    floor = world.highest(x - room, x + room, distance - room, distance + room) + room
    skyline = math.degrees(math.atan(angles[best, :, -1].mean()))
    yaw = short_way(math.degrees(yaws[best]))
    return Camera(x, max(float(altitudes[best]), floor), distance, pitch=skyline - 8.0, yaw=yaw)


def _middle(side: int) -> tuple[slice, slice]:
    return (slice(side // 3, side - side // 3),) * 2
