"""The light for any place of the sun: a few painted moments, and blends between them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from flyby.base.seeds import Seed
from flyby.ground.fractal.noise import Floats
from flyby.model.hours import Sun
from flyby.render.gl.uniforms import Vec3
from flyby.render.shaded.heavens import moons_of

# By the sun's elevation: sunlight, skylight, the zenith, the horizon, the horizon below the sun.
# fmt: off
_NIGHT = {
    -14: ((0, 0, 0), (.04, .07, .15), (.0012, .0025, .01), (.01, .019, .046), (.012, .021, .05)),
    -7: ((0, 0, 0), (.08, .10, .21), (.008, .018, .07), (.05, .06, .14), (.26, .13, .13)),
}
_DAY = {
    42: ((1.95, 1.78, 1.5), (.30, .39, .56), (.025, .17, .62), (.42, .66, .98), (.68, .86, 1.10)),
}
_MORNING = _NIGHT | {
    -3: ((0, 0, 0), (.17, .19, .35), (.022, .055, .18), (.17, .16, .29), (.80, .36, .24)),
    0: ((2.7, .95, .42), (.26, .27, .44), (.04, .10, .30), (.33, .27, .39), (1.25, .58, .30)),
    12: ((3.0, 1.9, 1.15), (.38, .41, .58), (.06, .19, .5), (.52, .48, .58), (1.2, .80, .50)),
    24: ((2.3, 1.85, 1.4), (.33, .39, .56), (.035, .17, .58), (.46, .60, .86), (1.0, .92, .85)),
} | _DAY
_EVENING = _NIGHT | {
    -3: ((0, 0, 0), (.16, .15, .29), (.018, .032, .12), (.14, .10, .20), (.85, .22, .09)),
    0: ((2.9, .68, .20), (.24, .20, .35), (.03, .05, .17), (.27, .15, .25), (1.3, .33, .08)),
    9: ((3.3, 1.35, .50), (.34, .28, .43), (.05, .08, .27), (.42, .23, .30), (1.35, .48, .14)),
    20: ((2.5, 1.8, 1.1), (.32, .35, .51), (.035, .14, .50), (.47, .52, .72), (1.15, .85, .58)),
} | _DAY
# fmt: on
_MOONLIGHT = (0.2, 0.3, 0.52)
_MOON_FROM, _FULL_MOON = -3.0, -11.0  # the sun's elevations between which moonlight comes up
_MIST_HOURS, _MIST_SHARES = (2.5, 5.5, 7.0, 9.5), (0.0, 1.0, 0.8, 0.0)


class Daylight(NamedTuple):
    sun: Sun
    light_from: Sun  # the sun, or at night the first moon
    colours: Floats  # (5, 3), as in the tables above
    mist: float  # 0 to 1


def _blend(table: Mapping[int, tuple[Vec3, ...]], elevation: float) -> Floats:
    shares = [np.interp(elevation, list(table), row) for row in np.eye(len(table))]
    return np.tensordot(shares, list(table.values()), 1)


@lru_cache(maxsize=4)
def daylight(hour: float, sun: Sun, seed: Seed) -> Daylight:
    """The hour says whether a low sun is rising or setting."""
    elevation = sun[1]
    morning = float(np.interp(hour, (0, 2, 9.5, 12), (0, 1, 1, 0)))
    colours = morning * _blend(_MORNING, elevation)
    colours += (1 - morning) * _blend(_EVENING, elevation)
    mist = float(np.interp(hour, _MIST_HOURS, _MIST_SHARES))
    if elevation > _MOON_FROM:
        return Daylight(sun, sun, colours, mist)
    colours[0] = np.multiply(_MOONLIGHT, np.interp(elevation, (_FULL_MOON, _MOON_FROM), (1, 0)))
    return Daylight(sun, moons_of(seed)[0].place, colours, mist)
