"""Grows the detail between the data's samples, by its slope and curvature."""

import math
from typing import NamedTuple

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import clamp, mix, ramp, sine_of
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.country import kept
from flyby.ground.heightmap.lakes import Bytes
from flyby.ground.heightmap.lattice import carve, displace
from flyby.ground.heightmap.sampling import (
    DEPTH,
    EAST,
    FOLD,
    HEIGHT,
    HOLLOW,
    LEVEL,
    NORTH,
    SPACING,
    WETNESS,
)

_MOST_MOVE = 0.098  # of the spacing: no detail moves the data further
# A patch's soil is the data's slope, its hollow, the finer crease (-1 in a gully's bed) and the
# wetness, each as (value + offset) * scale.
SOIL_OFFSETS, SOIL_SCALES = (0.0, 0.4, 1.5, 0.0), (100.0, 320.0, 85.0, 255.0)


class Detail(NamedTuple):
    """Lengths are in metres."""

    key: int
    spans: Floats  # of each octave's lattice, longest first
    amount: float
    sea: float  # or -inf
    unit: float
    up: float  # units to a metre of height
    # From the terrain:
    hurst: float
    roughness: float
    gullies: float
    terraces: float


@part
def _ledges(height: float, thick: float, climb: float) -> float:
    """Hard and soft beds, which make a slope steeper and gentler by turns."""
    turns, seen = height / thick, clamp(1.3 - 2.5 * climb / thick, 0.0, 1.0)
    return thick * seen * sine_of(turns + 0.25 * sine_of(0.37 * turns))


@jit
def grow_detail(d: Detail, xs: Floats, zs: Floats, blur: float, found: Floats) -> Floats:
    """Adds to the heights that were `found`, and returns the creases. Crests are the roughest."""
    count, coarsest = len(xs), 0.0
    added, creases, shares = np.zeros(count), np.zeros(count), np.empty(count)
    steep, craggy, fine = np.empty(count), np.empty(count), np.empty(count)
    slopes, level, noise = np.empty((2, count)), np.empty((2, count)), np.empty((2, count))
    for n in range(count):
        slopes[0, n], slopes[1, n] = found[EAST, n], found[NORTH, n]
        steep[n] = math.sqrt(slopes[0, n] * slopes[0, n] + slopes[1, n] * slopes[1, n])
        craggy[n] = ramp(0.3, 1.0, steep[n] + clamp(-4.0 * found[FOLD, n], -0.3, 0.45))
        fine[n] = 0.5 / found[SPACING, n]
    for n in range(count):
        coarsest = clamp(found[SPACING, n], coarsest, np.inf)

    for k in range(len(d.spans) if d.amount else 0):
        span, left = d.spans[k], kept(d.spans[k], blur)
        if span >= 2.0 * coarsest or not left:
            continue
        for n in range(count):
            shares[n] = left * ramp(0.0, 0.35, 1.0 - span * fine[n])
        finer = 1.0 if span > 12.0 * d.unit else 0.75  # or every slope would be combed
        if span > 2.9 * d.unit:
            for n in range(count):
                east, north = slopes[0, n], slopes[1, n]
                soft = 1.0 / math.sqrt(east * east + north * north + 0.004)
                level[0, n], level[1, n] = north * soft, -east * soft
            carve(mix(d.key, -k) >> 32, xs, zs, span, level, noise)
            for n in range(count):
                depth = d.gullies * (0.105 * clamp(steep[n], 0.0, 0.5) + 0.02 * craggy[n]) * finer
                depth *= shares[n] * (level[0, n] * level[0, n] + level[1, n] * level[1, n])
                added[n] += depth * span * noise[0, n]
                slopes[0, n] += 7.0 * depth * noise[1, n] * level[0, n]
                slopes[1, n] += 7.0 * depth * noise[1, n] * level[1, n]
            for n in range(count):
                creases[n] += shares[n] * (0.15 + span * fine[n]) * noise[0, n]
        displace(mix(d.key, k) >> 32, xs, zs, 0.5 * span, craggy, noise[0])
        for n in range(count):
            rough = d.roughness * (0.15 * clamp(steep[n], 0.0, 0.5) + 0.16 * craggy[n])
            jagged = 1.0 + 2.0 * (1.0 - d.hurst) * craggy[n] * (1.0 - span * fine[n])
            added[n] += shares[n] * rough * jagged * 0.22 * span * noise[0, n]

    for n in range(count if d.terraces else 0):
        height, size, climb = found[HEIGHT, n] + added[n], found[SPACING, n], blur * steep[n]
        steps = 0.085 * _ledges(height, 0.83 * size, climb)
        steps += 0.07 * _ledges(height, 0.29 * size, climb)
        added[n] += d.terraces * steps * ramp(0.15, 0.55, steep[n]) * ramp(2.0, 8.0, size / d.unit)
    for n in range(count):
        share = d.amount * added[n] * fine[n] * (2.0 / _MOST_MOVE)
        share /= math.sqrt(math.sqrt(1.0 + share * share * share * share))
        dry = 1.0 - ramp(0.1, 0.44, found[WETNESS, n])
        found[HEIGHT, n] += _MOST_MOVE * found[SPACING, n] * dry * share
        fold = -found[FOLD, n] / math.sqrt(0.003 + found[FOLD, n] * found[FOLD, n])
        creases[n] = 0.7 * creases[n] * ramp(0.05, 0.6, steep[n]) + 0.8 * fold
    return creases


@jit
def finish(
    d: Detail,
    blur: float,
    found: Floats,
    creases: Floats,
    ground: Heights,
    water: Heights,
    soil: Bytes,
) -> None:
    """Fills some of a patch, whose rows are laid end to end."""
    for n in range(len(creases)):
        bed, wetness = found[HEIGHT, n] - found[DEPTH, n], found[WETNESS, n]
        level = bed - 4.0 * (blur if blur else d.unit)
        if wetness:  # where the bank is lower than the lake, as at its outlet, the water sinks away
            level, sunk = found[LEVEL, n], 1.0 - ramp(0.1, 0.3, wetness)
            level -= sunk * clamp(level - bed + 0.2 * d.unit, 0.0, np.inf)
        ground[n], water[n] = d.up * bed, d.up * clamp(level, d.sea, np.inf)
        slope = math.sqrt(found[EAST, n] * found[EAST, n] + found[NORTH, n] * found[NORTH, n])
        values = slope, found[HOLLOW, n], creases[n], wetness
        for k in range(4):
            soil[n, k] = int(
                clamp((values[k] + SOIL_OFFSETS[k]) * SOIL_SCALES[k] + 0.5, 0.0, 255.0)
            )
