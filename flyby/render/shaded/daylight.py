"""The light for any height of the sun, exposed as an eye that has got used to it would see it."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from flyby.base.seeds import Seed
from flyby.model.hours import Sun
from flyby.render.clipmap.maps import Singles
from flyby.render.shaded.atmosphere import RISES, clear_sky
from flyby.render.shaded.heavens import moons_at

LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)

# By the sun's elevation: the mean brightness of the sky that the default exposure aims for.
_EXPOSED = {
    -15: 0.0,
    -13: 0.0006,
    -11: 0.003,
    -9: 0.013,
    -6: 0.05,
    -3: 0.11,
    0: 0.17,
    5: 0.21,
    12: 0.28,
    30: 0.32,
}
# The same: sunlight on the ground, and the tint of an evening's dustier air.
_SUNLIGHT = {
    -1.5: (0.0, 0.0, 0.0),
    0: (2.6, 0.62, 0.17),
    4: (3.4, 1.25, 0.42),
    10: (3.3, 1.75, 0.82),
    20: (2.8, 2.1, 1.42),
    42: (2.3, 2.1, 1.77),
}
_EVENING = {-9: (1.0, 1.0, 1.0), 0: (1.12, 0.98, 0.82), 9: (1.4, 0.9, 0.68), 24: (1, 1, 1)}
_EVENING_SUN = {0: (1.0, 1.0, 1.0), 9: (1.03, 0.84, 0.66), 24: (1.0, 1.0, 1.0)}
_CLOUDS_LATER = 1.5  # degrees by which the sun sets later up there
_PALE = np.array([0.84, 1.08, 1.5], np.float32)
_BRIGHTEST = 4.5  # that the sky tends to, round a low sun
_NIGHT_ZENITH, _NIGHT_HORIZON = (0.002, 0.0045, 0.017), (0.015, 0.029, 0.07)
_NIGHT_SKYLIGHT, _MOONLIGHT = (0.085, 0.124, 0.27), (0.33, 0.43, 0.74)
_MOON_FROM, _FULL_MOON = -3.0, -11.0  # the sun's elevations between which moonlight comes up


class Daylight(NamedTuple):
    sun: Sun
    light_from: Sun  # the sun, or at night the first moon
    sunlight: Singles  # of whichever that is
    on_clouds: Singles
    skylight: Singles
    sky: Singles  # as `clear_sky` gives it


def _at(table: Mapping[Any, tuple[float, float, float]], elevation: float) -> Singles:
    channels = zip(*table.values(), strict=True)
    return np.array([np.interp(elevation, list(table), each) for each in channels], np.float32)


@cache
def _exposed(elevation: int) -> tuple[Singles, Singles]:
    """The sky, and its light on level ground."""
    weights = np.gradient(RISES) * (RISES + 0.25)
    brightness = float(np.interp(elevation, list(_EXPOSED), list(_EXPOSED.values())))
    sky = clear_sky(max(elevation, -10))
    sky *= brightness / np.average(sky.mean(axis=1) @ LUMINANCE, weights=weights)
    # A camera's colours are richer than the air's own, and its highlights are held back.
    grey = (sky @ LUMINANCE)[..., None]
    sky *= (sky / np.maximum(grey, 1e-9)) ** 0.3 / (1.0 + grey / _BRIGHTEST)
    # Under a high sun, low dust is lit from above, and pales the horizon.
    pale = np.interp(elevation, (8, 25), (0.0, 0.8)) / (1.0 + (RISES / 0.07) ** 2)[:, None, None]
    sky += pale * (_PALE * (sky[8] @ LUMINANCE)[:, None] - sky)
    skylight = np.average(sky.mean(axis=1), axis=0, weights=weights)
    # Light from ground and cloud makes shade less blue than the sky.
    skylight = 0.6 * skylight + 0.72 * (skylight @ LUMINANCE)
    skylight *= np.interp(elevation, (-6, 0, 12, 30), (1.0, 1.3, 1.2, 1.0))  # most is in shade
    low = 1.0 / (1.0 + RISES * (2.2 + 16.0 * RISES))[:, None, None]
    night = np.add(_NIGHT_ZENITH, low * np.subtract(_NIGHT_HORIZON, _NIGHT_ZENITH))
    dark = np.interp(elevation, (-5, 6), (1.0, 0.0))
    return (sky + dark * night).astype(np.float32), skylight + dark * np.array(_NIGHT_SKYLIGHT)


@lru_cache(maxsize=4)
def daylight(hour: float, sun: Sun, seed: Seed) -> Daylight:
    """The hour says whether a low sun is rising or setting."""
    elevation = sun[1]
    spacing = 1 if elevation < 12 else 3  # degrees between the skies that are worked out
    below, share = divmod(max(elevation, min(_EXPOSED)) / spacing, 1.0)
    ends = _exposed(int(below) * spacing), _exposed((int(below) + (share > 0)) * spacing)
    sky, skylight = (a + share * (b - a) for a, b in zip(*ends, strict=True))
    evening = float(np.interp(hour, (0, 2, 9.5, 14), (1, 0.35, 0.35, 1)))
    tint, warmth = (_at(table, elevation) ** evening for table in (_EVENING, _EVENING_SUN))
    if elevation > _MOON_FROM:
        light_from, sunlight = sun, _at(_SUNLIGHT, elevation) * warmth
        on_clouds = (
            _at(_SUNLIGHT, elevation + _CLOUDS_LATER * math.exp(-max(elevation, 0))) * warmth
        )
    else:
        light_from = moons_at(seed, hour)[0].place
        risen = np.interp(elevation, (_FULL_MOON, _MOON_FROM), (1, 0))
        sunlight = np.multiply(_MOONLIGHT, risen * np.interp(light_from[1], (-1, 5), (0, 1)))
        on_clouds = 0.25 * sunlight
    return Daylight(sun, light_from, sunlight, on_clouds, skylight * np.sqrt(tint), sky * tint)
