"""A clear sky's colour in every direction, worked out from how air scatters sunlight.

The method is Hillaire's ("A Scalable and Production Ready Sky and Atmosphere Rendering Technique"):
a table of the sunlight that reaches each height, another of the light that has been scattered more
than once, and from those a table of the sky. Lengths are in kilometres, and the sun's light is 1.
"""

from functools import cache

import numpy as np

from flyby.render.clipmap.maps import Singles

# The sky's table. Its rows are even in the root of the height of a direction, which gives the
# horizon most of them, and its columns in the sine of half the turn away from the sun.
RISES = np.linspace(0.0, 1.0, 32, dtype=np.float32) ** 2
FACINGS = 1.0 - 2.0 * np.linspace(0.0, 1.0, 32, dtype=np.float32) ** 2

_EARTH, _TOP, _EYE = 6360.0, 80.0, 0.6
_RAYLEIGH = np.array([5.8e-3, 13.6e-3, 33.1e-3], np.float32)  # for each kilometre at sea level
_OZONE = np.array([1.6e-3, 2.1e-3, 0.1e-3], np.float32)  # over a camera's broad red, green and blue
_MIE, _FORWARD = 9e-3, 0.72
_HEIGHTS = _TOP * np.linspace(0.0, 1.0, 20, dtype=np.float32) ** 3
_SUNS = np.linspace(-0.6, 1.0, 81, dtype=np.float32)  # signed roots of the sun's height
_STEPS = 14


def _ray(start: Singles | float, rise: Singles) -> tuple[Singles, ...]:
    """Along a new last axis: each step's run and height, then what it scatters and takes out."""
    radius = np.asarray(_EARTH + start, np.float64)
    toward = radius * rise
    inside = toward**2 - radius**2
    lands = (rise < 0) & (inside + _EARTH**2 > 0)
    end = -toward + np.sqrt(np.maximum(inside + np.where(lands, _EARTH, _EARTH + _TOP) ** 2, 0)) * (
        1 - 2 * lands
    )
    marks = end[..., None] * np.linspace(0.0, 1.0, _STEPS + 1) ** 2
    run, length = (marks[..., 1:] + marks[..., :-1]) / 2, np.diff(marks)[..., None]
    height = np.sqrt(radius[..., None] ** 2 + run * (run + 2 * toward[..., None])) - _EARTH
    up = np.maximum(height, 0.0)[..., None]
    air, dust = _RAYLEIGH * np.exp(-up / 8.0) * length, _MIE * np.exp(-up / 1.2) * length
    lost = air + 1.1 * dust + _OZONE * np.maximum(1.0 - np.abs(up - 25.0) / 15.0, 0.0) * length
    # What a step scatters is dimmed within it, and by all the steps before.
    reaches = np.exp(lost - lost.cumsum(axis=-2)) * -np.expm1(-lost) / np.maximum(lost, 1e-9)
    parts = run, height, air * reaches, dust * reaches, lost.sum(axis=-2) + 1e3 * lands[..., None]
    return tuple(part.astype(np.float32) for part in parts)


def _look_up(table: Singles, height: Singles, sun: Singles) -> Singles:
    """Linear in the sun's height, and nearest in the place's."""
    row = np.rint(np.cbrt(np.clip(height / _TOP, 0, 1)) * (len(_HEIGHTS) - 1)).astype(np.intp)
    place = (np.copysign(np.sqrt(np.abs(sun)), sun) - _SUNS[0]) / (_SUNS[1] - _SUNS[0])
    column, share = np.divmod(np.clip(place, 0, len(_SUNS) - 1.001), 1)
    at, cells = row * len(_SUNS) + column.astype(np.intp), table.reshape(-1, table.shape[-1])
    first = cells.take(at, axis=0)
    found: Singles = first + share[..., None] * (cells.take(at + 1, axis=0) - first)
    return found


@cache
def _tables() -> Singles:
    """[height, sun]: the sunlight that gets there, and then the light from all the sky round it."""
    suns = _SUNS * np.abs(_SUNS)
    direct = np.exp(-_ray(_HEIGHTS[:, None], suns[None, :])[-1])
    # From up, down and two level ways. The sun's height changes along the last two.
    rises, along = np.array([0.7, -0.5, 0.08, 0.08], np.float32), np.array([0, 0, 0.7, -0.7])
    run, height, air, dust, _ = _ray(_HEIGHTS[:, None], rises[None, :])
    there = suns[:, None, None, None] + run * (along[:, None] / _EARTH).astype(np.float32)
    once = (_look_up(direct, height, there) * (air + dust)).sum(axis=-2).mean(axis=-2) / (4 * np.pi)
    again = (air + dust).sum(axis=-2).mean(axis=-2)
    return np.concatenate([direct, (once / (1.0 - again)).transpose(1, 0, 2)], axis=-1)


@cache
def _view() -> tuple[Singles, ...]:
    return _ray(_EYE, RISES)


def clear_sky(elevation: float) -> Singles:
    """(RISES, FACINGS, 3), for the sun so many degrees up."""
    up, level = np.sin(np.radians(np.float32(elevation))), np.cos(np.radians(np.float32(elevation)))
    cosine = RISES[:, None] * up + np.sqrt(1.0 - RISES[:, None] ** 2) * FACINGS * level
    run, height, air, dust, _ = (part[:, None] for part in _view())
    there = ((_EARTH + _EYE) * up + run * cosine[..., None]) / (_EARTH + height)
    light = _look_up(_tables(), height, there)
    by_air, by_dust = ((light[..., :3] * part).sum(axis=-2) for part in (air, dust))
    spread = (1.0 + _FORWARD**2 - 2.0 * _FORWARD * cosine[..., None]) ** 1.5
    once = 0.75 * (1.0 + cosine[..., None] ** 2) * by_air + (1.0 - _FORWARD**2) / spread * by_dust
    sky: Singles = once / (4 * np.pi) + (light[..., 3:] * (air + dust)).sum(axis=-2)
    return sky
