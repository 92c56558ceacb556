"""The fractal country beyond the data's edge, and in its wide gaps.

The data is blurred there by as much as it is far away, and octaves of noise take the place of those
that it loses. They have its strength, and their sum is given its spread of heights.
"""

import math
from typing import NamedTuple

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import bounded, clamp, mix, ramp, smoothstep
from flyby.ground.grid import Floats
from flyby.ground.heightmap.lattice import carve, swell
from flyby.ground.heightmap.sampling import (
    DEPTH,
    EAST,
    FOLD,
    HEIGHT,
    HOLLOW,
    INSIDE,
    LEVEL,
    NORTH,
    SPACING,
    WETNESS,
)

_LOWEST, _APART = -2.6, 0.2
SCORES = _LOWEST + _APART * np.arange(27)  # standard deviations at which heights are known
_DRY = 24.0  # samples beyond the edge at which the data's lakes have ended
_EDGE = 0.01  # samples beyond the last at which the country begins, for rounding's sake


class Likeness(NamedTuple):
    """What the country takes from the data. Lengths are in metres."""

    spans: Floats  # of each octave's lattice, longest first
    swings: Floats  # each octave's share of the heights, in standard deviations
    quantiles: Floats  # the height at each of SCORES
    spacing: float  # of the coarsest data
    sea: float  # or -inf
    ponds: float  # the level of its lakes, or -inf


@part
def kept(span: float, blur: float) -> float:
    """How much is left of an octave on a grid of this step."""
    return smoothstep(1.2 * blur, 3.0 * blur, span) if blur else 1.0


@jit
def grow_country(
    like: Likeness, key: int, xs: Floats, zs: Floats, blur: float, found: Floats
) -> None:
    """Rewrites what was `found` at the places that lie beyond the data."""
    count, quantiles, longest = len(xs), like.quantiles, like.spans[0]
    scores, hollows, swings = np.empty(count), np.zeros(count), np.empty(count)
    slopes, level, noise = np.empty((2, count)), np.empty((2, count)), np.empty((3, count))
    finest = np.inf
    for n in range(count):
        height, k = found[HEIGHT, n] - found[DEPTH, n], 0
        for inner in range(1, len(quantiles) - 1):
            k += quantiles[inner] < height
        left = 1.0 - smoothstep(0.0, longest, -found[INSIDE, n])
        scale = left * _APART / (quantiles[k + 1] - quantiles[k])
        scores[n] = left * (_LOWEST + _APART * k) + scale * (height - quantiles[k])
        slopes[0, n], slopes[1, n] = scale * found[EAST, n], scale * found[NORTH, n]
        finest = clamp(found[SPACING, n], 0.0, finest)

    for k in range(len(like.spans)):
        span, carved = like.spans[k], clamp(0.45 * k - 0.2, 0.0, 1.0)
        swing = like.swings[k] * kept(span, blur)
        if span < 2.0 * finest or not swing:
            continue
        for n in range(count):
            grown = ramp(0.0, 0.4 * span, -found[INSIDE, n])
            swings[n] = swing * grown * clamp(0.5 * span / found[SPACING, n] - 1.0, 0.0, 1.0)
        swell(mix(key, k) >> 32, xs, zs, 1.5 * span, noise)
        smooth, fold = 1.25 - 0.6 * carved, 0.75 if k else 0.0
        for n in range(count):
            # Valleys are where the noise crosses 0, and so they join up.
            value, own = noise[0, n], swings[n] * smooth
            folded = math.sqrt(value * value + 0.01)
            rise = own * (value + fold * (1.5 * (folded - 0.8) - value))
            tilt = own * (1.0 - fold + 1.5 * fold * value / folded) * (1.0 / (1.5 * span))
            scores[n] += rise
            slopes[0, n] += tilt * noise[1, n]
            slopes[1, n] += tilt * noise[2, n]
        if not carved:
            continue
        gentle = 1.2 * like.swings[k] / span
        for n in range(count):
            east, north = slopes[0, n], slopes[1, n]
            soft = 1.0 / math.sqrt(east * east + north * north + gentle * gentle)
            level[0, n], level[1, n] = north * soft, -east * soft
        carve(mix(key, -k) >> 32, xs, zs, span, level, noise)
        for n in range(count):
            depth = 1.3 * carved * swings[n] * (level[0, n] ** 2 + level[1, n] ** 2)
            scores[n] += depth * noise[0, n]
            hollows[n] -= depth * noise[0, n] * (1.0 / span)
            slopes[0, n] += depth * (5.0 / span) * noise[1, n] * level[0, n]
            slopes[1, n] += depth * (5.0 / span) * noise[1, n] * level[1, n]

    swell(key >> 32, xs, zs, 3.0 * _DRY * like.spacing, noise)
    for n in range(count):
        size, away = found[SPACING, n], -found[INSIDE, n]
        if away > _EDGE * size:
            k = int(clamp((scores[n] - _LOWEST) / _APART, 0.0, len(quantiles) - 2.0))
            metres = (quantiles[k + 1] - quantiles[k]) / _APART
            height = quantiles[k] + metres * (scores[n] - _LOWEST - _APART * k)
            wetness = found[WETNESS, n] * (1.0 - ramp(8.0, _DRY, away / size))
            if wetness:
                # A lake that the edge cuts needs a far bank.
                bank = (ramp(0.0, 0.25, wetness) - ramp(0.3, 0.7, wetness)) * ramp(
                    0.0, 2.0, away / size
                )
                lake = found[LEVEL, n] + 0.03 * size if found[LEVEL, n] > like.sea else -np.inf
                height += bank * clamp(lake - height, 0.0, np.inf)
            depth, sunk = 0.0, clamp(like.ponds + 0.1 * metres - height, 0.0, np.inf)
            if sunk:  # its own lakes begin some way out, behind a strip that is kept dry
                out = away / size / (1.9 + 0.9 * bounded(noise[0, n]))
                height += sunk * (ramp(0.0, _DRY, out) - ramp(_DRY, 2.0 * _DRY, out))
                if out > _DRY:
                    wetness = 0.5 * ramp(0.1, 0.05, (height - like.ponds) / metres)
                    found[LEVEL, n], depth = like.ponds, 2.0 * clamp(like.ponds - height, 0.0, 9.0)
            found[HEIGHT, n], found[DEPTH, n], found[WETNESS, n] = height, depth, wetness
            found[EAST, n], found[NORTH, n] = metres * slopes[0, n], metres * slopes[1, n]
            found[HOLLOW, n] += 1.5 * metres * hollows[n]
            found[FOLD, n] += 0.6 * metres * hollows[n]
