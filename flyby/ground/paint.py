"""The ground's colours, from its height and slope. The renderer and the exports share them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion.regime import DEPOSIT, STREAM, WETNESS, regime_of
from flyby.ground.fractal.noise import (
    blank,
    bounded,
    clamp,
    fractal,
    kept,
    mix,
    ramp,
    smoothstep,
    waves,
)
from flyby.ground.fractal.recipe import recipe_of
from flyby.ground.fractal.regions import lie_of, regions, upland
from flyby.ground.grid import Floats, Grid
from flyby.ground.source import Patch
from flyby.ground.terrains.kind import Terrain

_COLOURS = (
    "low", "patches", "high", "scree", "woods", "shore", "rock", "layers", "snow", "shallow", "deep"
)  # fmt: skip
_LOW, _PATCHES, _HIGH, _SCREE, _WOODS, _SHORE, _ROCK, _LAYERS, _SNOW, _SHALLOW, _DEEP = range(11)
_MOTTLE = len(_COLOURS)


class Paints(NamedTuple):
    """A terrain's palette in the form that the kernel takes."""

    swatches: (
        Floats  # each colour and its grain: positive for layers or ripples, negative for clumps
    )
    shore_height: float
    high_from: float
    snow_from: float
    wooded: float
    cliff_slope: float
    strata: float
    rise: float  # of the highest uplands
    rugged: float  # how much of the slope is in features that blurring drops
    needled: float  # the share of ground that spires stand on
    shaped: float  # 1 on land that water has shaped, where the rest counts; else 0
    scrub: float  # how readily it grows on high, level ground
    beaches: float  # how much likelier than rock a beach is
    arid: float  # 1 if washes and pans lie bare


def linear(colour: str) -> Floats:
    """Linear light from an sRGB "#rrggbb"."""
    srgb = np.array(list(bytes.fromhex(colour[1:]))) / 255.0
    light: Floats = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return light


@lru_cache(maxsize=64)
def paints_of(terrain: Terrain, shaped: bool = False) -> Paints:
    """On land that is `shaped` by water, cover follows the soil, and shores vary."""
    p, recipe = terrain.colours, recipe_of(terrain)
    grains = dict.fromkeys(("low", "patches", "high"), p.ripples)
    grains |= {"scree": 0.6 * p.ripples, "woods": -1.0, "rock": p.strata, "layers": p.strata}
    swatches = np.array([[*linear(getattr(p, name)), grains.get(name, 0.0)] for name in _COLOURS])
    limits = p.shore_height, p.high_from, p.snow_from, p.wooded, p.cliff_slope, p.strata
    rise = recipe.massifs + 0.2 * recipe.great_spires
    rugged, needled = 0.4 + min(recipe.ridges / 17.0, 2.5), min(recipe.spires / 750.0, 0.15)
    regime = regime_of(terrain)
    rugged = min(rugged, 1.3) * (1.0 - regime.tables) if shaped else rugged
    water = (
        float(shaped),
        shaped * regime.tables,
        1.1 * regime.beaches,
        shaped * (1.0 - regime.rivers),
    )
    return Paints(swatches, *limits, rise, rugged, needled, *water)


@part
def _lost(size: float, blur: float) -> float:
    """The variance that blurring takes from an octave of noise."""
    return 1.0 - kept(size, blur) ** 2


@jit
def paint_ground(
    paint: Floats,
    first: int,
    grid: Grid,
    p: Paints,
    keys: tuple[int, int],
    patch: Patch,
    shares: Floats,
) -> None:
    """Adds a terrain's shares to `paint`, as `Land.paint` returns it, from row `first` on.

    `patch` has one more sample than `paint` on every side. Empty
    `shares` stand for all ones.
    """
    key, land_key = keys
    width, length, blur = len(grid.xs), len(grid.rows), grid.blur
    broad = fractal(grid, mix(key, 0), 0, 12.0, 3, 0.55)
    groves = fractal(grid, mix(key, 1), 0, 17.0, 3, 0.6)
    speckle = fractal(grid, key, 2, 230.0, 1, 1.0)
    lifts, forests = blank(grid), blank(grid)
    sands = fractal(grid, key, 20, SAMPLES / 110.0, 2 if p.shaped else 0, 0.5)
    if p.shaped:
        lie = lie_of(grid, land_key)
        forests = fractal(grid, key, 10, SAMPLES / 300.0, 2, 0.6)
        for i in range(width):
            for j in range(length):
                lifts[i, j] = p.rise * (0.38 + 0.34 * ramp(-0.8, 2.2, lie[i, j]))
                forests[i, j] = 0.7 * bounded(forests[i, j])
    elif not grid.wraps:
        beyond, lie = regions(grid, land_key)
        forests = fractal(grid, key, 10, SAMPLES / 300.0, 2, 0.6)
        for i in range(width):
            for j in range(length):
                lifts[i, j] = p.rise * upland(lie[i, j], beyond[i, j])
                forests[i, j] *= ramp(0.0, 200.0, beyond[i, j])
    ground = np.zeros((width + 2, length + 2))
    for j in range(length + 2):
        for i in range(width + 2):
            ground[i, j] = patch.ground[first + j, i]

    # A blurred sample stands for many, so each of its edges is as much wider as they would vary.
    step = blur if blur else 1.0
    coarse = 1.0 - 1.0 / math.sqrt(step)
    size = SAMPLES / 17.0
    patchy = _lost(size, blur) + 0.36 * _lost(size / 2, blur) + 0.13 * _lost(size / 4, blur)
    woods_edge = 0.2 + 1.9 * math.sqrt(patchy + 0.12 * _lost(SAMPLES / 230.0, blur))
    steeper, cliff_edge = (
        1.0 + 0.1 * p.rugged * coarse * math.sqrt(step),
        (0.55 - 0.2 * p.scrub) * coarse,
    )
    needled = p.needled * ramp(6.0, 22.0, blur)

    covers = np.zeros((_MOTTLE + 1, length))
    work = np.zeros((8, length))
    waters, wets, deposits, streams = (
        np.zeros(length),
        np.zeros(length),
        np.zeros(length),
        np.zeros(length),
    )
    for i in range(width):
        for j in range(length):
            work[0, j] = ground[i + 1, j + 1] + 0.7 * broad[i, j]
            waters[j] = patch.water[first + j + 1, i + 1]
            wets[j] = patch.soil[first + j + 1, i + 1, WETNESS] * (1.0 / 255.0)
            deposits[j] = patch.soil[first + j + 1, i + 1, DEPOSIT] * (1.0 / 255.0)
            streams[j] = patch.soil[first + j + 1, i + 1, STREAM] * (1.0 / 255.0)
        waves(work[1], key, work[0], 4.5, 0)
        for j in range(length):
            height, left, right = ground[i + 1, j + 1], ground[i, j + 1], ground[i + 2, j + 1]
            near, far = ground[i + 1, j], ground[i + 1, j + 2]
            climb = 0.5 * math.sqrt((right - left) * (right - left) + (far - near) * (far - near))
            hollow = clamp((left + right + far + near - 4.0 * height) / step, -1.5, 1.5)
            steep = (
                climb * (steeper / step) / (p.cliff_slope * (1.0 + 0.0006 * lifts[i, j]))
                + 0.04 * speckle[i, j]
                - 0.06 * hollow
            )
            level = height * (1.0 + 0.09 * broad[i, j] + 0.025 * speckle[i, j])
            work[2, j], work[3, j], work[4, j], work[5, j] = climb, hollow, steep, level
        for j in range(length):
            steep, level = work[4, j], work[5, j]
            line = p.high_from + 0.27 * lifts[i, j]
            high = smoothstep(0.8 * line, 1.2 * line + 1.0, level)
            thick = groves[i, j] + 0.35 * speckle[i, j] + 4.4 * (p.wooded - 0.5) - 4.0 * high
            # Woods climb the gullies and line the rivers, and leave flood plains to meadow.
            thick += (
                (2.6 + 2.0 * p.scrub) * wets[j]
                + deposits[j] * (0.9 * groves[i, j] - 0.7)
                - 0.25 * p.shaped
            )
            scrub = (
                0.5 * groves[i, j]
                + 1.3 * speckle[i, j]
                + 3.0 * (p.wooded + wets[j])
                - 2.1
                - 2.5 * steep
            )
            thick += p.scrub * high * (scrub - thick)
            woods = smoothstep(-woods_edge, woods_edge, thick + 1.5 * forests[i, j])
            covers[_PATCHES, j] = smoothstep(
                -0.7,
                1.4,
                broad[i, j] - 0.4 * forests[i, j] + 1.5 * (deposits[j] - wets[j]) + 0.3 * p.shaped,
            )
            covers[_HIGH, j] = high
            steep += 0.6 * high * wets[j] * ramp(0.2, 0.5, steep)  # rubble gathers in high gullies
            covers[_SCREE, j] = smoothstep(0.55 - 0.5 * cliff_edge, 0.85 + 0.5 * cliff_edge, steep)
            covers[_WOODS, j] = woods if p.wooded else 0.0
        for j in range(length):
            climb, hollow, steep, level = work[2, j], work[3, j], work[4, j], work[5, j]
            varied = 0.5 * coarse * climb
            # Beaches come and go. Between them, and wherever it is steep, the shore is rock.
            above, fresh = level - waters[j], 1.0 if waters[j] > 0.0 else 0.0
            above += p.shaped * (ground[i + 1, j + 1] - level)
            slope = climb / step
            sandy = ramp(-0.5, 0.7, sands[i, j] + p.beaches + 1.2 * deposits[j] - 2.8 * slope)
            sands[i, j] = sandy = 1.0 - p.shaped * (1.0 - sandy)
            reach = p.shore_height + fresh * (0.42 - p.shore_height)
            reach *= 1.0 + p.shaped * (sandy - 1.0 + 0.12 * speckle[i, j])
            shore = smoothstep(0.7 * reach - varied, 1.3 * reach + 0.01 + varied, above)
            shore = 1.0 - sandy * (1.0 - shore)
            shore *= 1.0 - p.arid * ramp(0.1, 0.7, deposits[j] + 0.08 * speckle[i, j])
            bar = (
                9.0 * (wets[j] - 1.005)
                + 0.18 * broad[i, j]
                - 0.16 * groves[i, j]
                + 0.04 * speckle[i, j]
            )
            shore *= 1.0 - deposits[j] * ramp(0.0, 0.15, bar)  # gravel, beside a river
            bare = smoothstep(0.88 - cliff_edge, 1.12 + cliff_edge, steep)
            washed = (0.5 + 9.0 * slope * slope) * (1.0 - 0.7 * fresh) * (1.0 + 0.3 * speckle[i, j])
            washed = ramp(1.3, 0.6, above / (clamp(washed, 0.1, 7.0) + varied))
            bare += (1.0 - bare) * (1.0 - sandy) * washed * ramp(0.03, 0.2, slope)
            bare += needled * (1.0 - bare)
            bed = smoothstep(-0.4, 1.3, work[1, j])
            # On a sheer face one sample spans several beds, which would alias into stripes.
            bed += (0.35 - bed) * smoothstep(2.5, 6.0, climb)
            covers[_SHORE, j] = 1.0 - shore
            covers[_ROCK, j] = bare
            covers[_LAYERS, j] = bare * bed * (0.3 + 0.6 * p.strata)
        for j in range(length):
            height, hollow, steep = ground[i + 1, j + 1], work[3, j], work[4, j]
            # Snow lies lower in hollows, and slides off the steepest faces.
            line, edge = p.snow_from + 0.44 * lifts[i, j], 3.0 + 16.0 * coarse
            slid = (34.0 + 0.3 * lifts[i, j]) * smoothstep(0.9, 1.9, steep)
            slid += p.shaped * clamp(work[5, j] - line, 0.0, 1e9) * ramp(0.75, 1.45, steep)
            lying = work[5, j] + (5.0 + 0.04 * lifts[i, j]) * hollow - slid + 45.0 * wets[j]
            height, stream, sandy = height - waters[j], streams[j], sands[i, j]
            # Only sand shines through the shallows: over rock, weed and mud they are dark.
            dull = p.shaped * (0.6 if waters[j] > 0.0 else 1.0 - sandy)
            depth = height / (3.4 + 2.0 * p.shaped * (1.0 - dull)) - 1.1 * dull
            shallow, deep = smoothstep(-0.3, 1.3, -height), 1.0 - 1.0 / (1.0 + depth * depth)
            covers[_SNOW, j] = smoothstep(line - edge, line + edge, lying)
            covers[_SHALLOW, j] = shallow if height < 0.0 else stream
            covers[_DEEP, j] = deep if height < 0.0 else 0.5 * stream
            covers[_MOTTLE, j] = 1.0 + 0.035 * speckle[i, j] + 0.04 * groves[i, j]

        for channel in range(4):
            for j in range(length):
                work[channel, j] = p.swatches[_LOW, channel]
            for layer in range(_PATCHES, _MOTTLE):
                if layer == _SHALLOW and channel < 3:
                    for j in range(length):
                        work[channel, j] = clamp(covers[_MOTTLE, j] * work[channel, j], -9.0, 1.0)
                swatch = p.swatches[layer, channel]
                for j in range(length):
                    work[channel, j] += covers[layer, j] * (swatch - work[channel, j])
        for j in range(length):
            share = shares[i, j] if len(shares) else 1.0
            snow = covers[_SNOW, j]
            rock = covers[_ROCK, j] * (1.0 - snow)
            woods = covers[_WOODS, j] * (1.0 - covers[_SHORE, j]) * (1.0 - snow - rock)
            woods = woods * (1.0 - streams[j]) if ground[i + 1, j + 1] >= waters[j] else 0.0
            work[4, j], work[5, j] = rock, clamp(1.0 - rock - woods - snow, 0.0, 1.0)
            work[6, j], work[7, j] = woods, snow
            for channel in range(4):
                paint[0, first + j, i, channel] += share * work[channel, j]
                paint[1, first + j, i, channel] += share * work[4 + channel, j]
