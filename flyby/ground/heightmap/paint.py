"""The colours of real ground, which is gentler than fractal land and has lines of its own."""

import math
from typing import NamedTuple

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import clamp, mix, ramp, sine_of
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.country import kept
from flyby.ground.heightmap.detail import SOIL_OFFSETS, SOIL_SCALES
from flyby.ground.heightmap.lattice import swell
from flyby.ground.source import Patch

# The rows of a palette's swatches, and one more for a cover's tone.
_LOW, _PATCHES, _HIGH, _SCREE, _WOODS, _SHORE, _ROCK, _LAYERS, _SNOW, _SHALLOW, _DEEP = range(11)
_TONE = _DEEP + 1


class Cover(NamedTuple):
    """A palette, fitted to one ground. Heights are in units."""

    swatches: Floats  # as `paints_of` gives them
    key: int
    tree_line: float
    snow_line: float
    band: float
    sea: float
    shore: float
    wooded: float
    cliff: float  # slope
    strata: float
    bed: float  # a stratum's thickness
    exaggerate: float
    poleward: float  # 1 where slopes that face north are the shaded ones, and -1 for south


@part
def mottle(key: int, xs: Floats, zs: Floats, span: float, octaves: int, step: int) -> Floats:
    """Noise of about unit variance, without what is too fine for the step."""
    total, noise, weight = np.zeros(len(xs)), np.empty((3, len(xs))), 0.8
    for octave in range(octaves):
        share = weight * kept(span, float(step))
        if share:
            swell(mix(key, octave) >> 32, xs, zs, span, noise)
            for n in range(len(xs)):
                total[n] += share * noise[0, n]
        span, weight = 0.37 * span, 0.68 * weight
    return total


@part
def _bedding(level: float) -> float:
    """From -1 to 1, in bands of uneven thickness."""
    return sine_of(level + 0.4 * sine_of(0.41 * level) + 0.2 * sine_of(1.13 * level))


@jit
def paint_cover(
    c: Cover,
    patch: Patch,
    x: int,
    z: int,
    step: int,
    paint: Heights,
) -> None:
    """Fills `paint` as `Source.paint` returns it. The patch has one more sample on every side."""
    ground, water, soil = patch.ground, patch.water, patch.soil
    length, width = paint.shape[1], paint.shape[2]
    count = length * width
    xs, zs, heights, depths = np.empty(count), np.empty(count), np.empty(count), np.empty(count)
    climbs, shades, soils = np.empty(count), np.empty(count), np.empty((4, count))
    for j in range(length):
        for i in range(width):
            n = j * width + i
            xs[n], zs[n], heights[n] = x + i * step, z + j * step, ground[j + 1, i + 1]
            depths[n] = (water[j + 1, i + 1] - heights[n]) / c.exaggerate
            climbs[n] = (ground[j + 1, i + 2] - ground[j + 1, i]) * (0.5 / step)
            shades[n] = (ground[j + 2, i + 1] - ground[j, i + 1]) * (0.5 / step)
            for k in range(4):
                soils[k, n] = soil[j + 1, i + 1, k] * (1.0 / SOIL_SCALES[k]) - SOIL_OFFSETS[k]
    broad, shelter, creases, lakeside = soils[0], soils[1], soils[2], soils[3]
    patchy, groves = (
        mottle(c.key, xs, zs, 1300.0, 3, step),
        mottle(c.key ^ 1, xs, zs, 61.0, 3, step),
    )
    speckle = mottle(c.key ^ 2, xs, zs, 3.3, 1, step)
    coarse = 1.0 - 1.0 / math.sqrt(step)  # a sample that stands for many has wider edges
    covers, steeps, aboves = np.empty((_TONE + 1, count)), np.empty(count), np.empty(count)

    for n in range(count):
        climbs[n] = math.sqrt(climbs[n] * climbs[n] + shades[n] * shades[n])
        shades[n] *= -c.poleward / math.sqrt(0.1 + climbs[n] * climbs[n])
        shelter[n] /= math.sqrt(0.006 + shelter[n] * shelter[n])
    for n in range(count):
        # `above` is in bands above the tree line, and `steep` is 1 where rock shows.
        above = (heights[n] - c.tree_line) * (1.0 / c.band) + 0.35 * patchy[n] + 0.3 * groves[n]
        aboves[n] = above - 0.6 * shelter[n] + 0.45 * creases[n]
        slope = (0.55 / c.exaggerate) * climbs[n] + 0.45 * broad[n]
        steep = slope * ((1.0 + 0.12 * coarse) / c.cliff) - 0.09 * shelter[n] + 0.1 * creases[n]
        steep += 0.045 * groves[n] + 0.03 * speckle[n]
        steeps[n] = steep * (0.8 + 0.4 * ramp(-1.5, 4.0, aboves[n]))  # soil is thin up there
    for n in range(count):
        sloping = ramp(0.02, 0.2, broad[n])
        thick = (
            3.4 * (c.wooded - 0.44)
            + (1.0 - 0.5 * sloping) * patchy[n]
            + 0.6 * groves[n]
            + 0.3 * speckle[n]
        )
        thick += 0.6 * shelter[n] + 0.5 * shades[n] - 0.6 * creases[n]
        thick += 1.6 * c.wooded * (sloping - 0.5)  # level land is cleared
        thick -= 1.6 * clamp(aboves[n] + 1.5, 0.0, 9.0)
        edge = 0.25 + 0.9 * coarse * coarse
        covers[_WOODS, n] = ramp(-edge, edge, thick) if c.wooded else 0.0
        covers[_PATCHES, n] = ramp(
            -1.0, 1.2, 0.6 * (creases[n] - groves[n] - patchy[n]) - 0.4 * shelter[n]
        )
        covers[_HIGH, n] = ramp(-2.0, 2.0, aboves[n])
    for n in range(count):
        steep = steeps[n]
        bare = ramp(0.92 - 0.16 * coarse, 1.08 + 0.16 * coarse, steep)
        level = (heights[n] + 0.5 * patchy[n] + 0.15 * groves[n]) * (1.0 / c.bed)
        thin = 1.0 - ramp(0.05, 0.16, climbs[n] * (step / c.bed))
        bed = 0.36 * _bedding(0.17 * level) + 0.22 * _bedding(0.61 * level)
        bed += 0.14 * thin * _bedding(2.3 * level) + 0.07 * groves[n] + 0.08 * creases[n]
        bed = ramp(-0.6, 0.9, c.strata * bed + (1.0 - c.strata) * 0.5 * (groves[n] + creases[n]))
        banded = c.strata * 0.6 * ramp(0.25, 0.7, steep) * (1.0 - covers[_WOODS, n])
        stony = ramp(-3.5, -0.5, (heights[n] - c.snow_line) * (1.0 / c.band) + 0.5 * groves[n])
        loose = ramp(0.55, 0.95, steep - 0.25 * creases[n] * covers[_HIGH, n])
        covers[_SCREE, n] = clamp(loose * (0.5 + 0.5 * covers[_HIGH, n]), 0.85 * stony, 1.0)
        covers[_ROCK, n] = bare
        covers[_LAYERS, n] = (bare + (1.0 - bare) * banded) * bed * (0.5 + 0.4 * c.strata)
    for n in range(count):
        # Snow lies lower in hollows and in shade, and slides off the steepest faces.
        lying = (heights[n] - c.snow_line) * (1.0 / c.band) + 0.35 * patchy[n] + 0.3 * groves[n]
        lying += 0.1 * speckle[n] + shelter[n] + 1.3 * shades[n] - 1.5 * creases[n]
        lying = clamp(lying, -9.0, 3.5) - 5.5 * ramp(0.9, 1.7, steeps[n] + 0.15 * creases[n])
        covers[_SNOW, n] = ramp(-0.15 - 0.7 * coarse, 0.15 + 0.7 * coarse, lying)
        tone = 0.035 * speckle[n] + 0.06 * groves[n] + 0.05 * patchy[n] + 0.09 * creases[n]
        covers[_TONE, n] = 1.0 + tone
    for n in range(count):
        depth = depths[n]
        bank = -depth * (5.0 / c.shore) + 3.0 * (1.0 - ramp(0.1, 0.3, lakeside[n]))
        strand = clamp((heights[n] - c.sea) * (1.0 / (c.exaggerate * c.shore)), -9.0, bank)
        varied = clamp(0.3 + 0.5 * coarse * climbs[n] / c.shore, 0.0, 1.2)
        covers[_SHORE, n] = 1.0 - ramp(-1.0, 1.0, (strand + 0.15 * groves[n] - 1.0) / varied)
        covers[_SHALLOW, n] = ramp(-0.1, 0.5, depth) if depth > 0.0 else 0.0
        covers[_DEEP, n] = 1.0 - 1.0 / (1.0 + 0.8 * depth * depth) if depth > 0.0 else 0.0

    mixed = np.empty((8, count))
    for channel in range(4):
        values = mixed[channel]
        for n in range(count):
            values[n] = c.swatches[_LOW, channel]
        for layer in range(_PATCHES, _TONE):
            for n in range(count if layer == _SNOW and channel < 3 else 0):
                values[n] = clamp(values[n] * covers[_TONE, n], 0.0, 1.0)
            swatch = c.swatches[layer, channel]
            for n in range(count):
                values[n] += covers[layer, n] * (swatch - values[n])
    for n in range(count):
        snow = covers[_SNOW, n]
        rock = covers[_ROCK, n] * (1.0 - snow)
        woods = covers[_WOODS, n] * (1.0 - covers[_SHORE, n]) * (1.0 - snow - rock)
        mixed[4, n], mixed[5, n] = rock, clamp(1.0 - rock - woods - snow, 0.0, 1.0)
        mixed[6, n], mixed[7, n] = woods, snow
    for j in range(length):
        for i in range(width):
            for k in range(4):
                paint[0, j, i, k] = mixed[k, j * width + i]
                paint[1, j, i, k] = mixed[4 + k, j * width + i]
