"""Gives heights their metres, and guesses what neither the file nor the person has said."""

import math
from typing import NamedTuple

import numpy as np

from flyby.base.errors import InputError
from flyby.ground.grid import Heights
from flyby.ground.heightmap.options import FOOT, MOST_METRES, Options
from flyby.ground.heightmap.raster import ARRAY, Values

_USUAL_SPACING, _PICTURE_SPACING = 30.0, 10.0  # metres: of the satellites' surveys, and of a game
_USUAL_SLOPE, _LIKELY_SLOPES = 0.3, (0.01, 1.0)  # from one sample to the next, on average
_EVEREST = 8900.0


class Scale(NamedTuple):
    spacing: float
    step: float  # metres between the heights that the file can hold, or 0
    coarse: bool  # those are the 256 of a picture, and would show as terraces
    lowest: float
    highest: float
    guesses: list[str]


def _rounded(number: float) -> float:
    return float(f"{number:.2g}")


def _rise(heights: Heights, low: float, high: float) -> tuple[float, Heights]:
    """The mean rise from a sample to the next, where the ground is not level; some samples."""
    every = max(math.isqrt(heights.size) // 200, 1)
    lag = min(3, *(side - 1 for side in heights.shape))  # so that terraces count for little
    here = heights[:-lag:every, :-lag:every]
    rises = np.hypot(
        heights[lag::every, :-lag:every] - here, heights[:-lag:every, lag::every] - here
    )
    rises = rises[(rises >= 0) & (here > low)] / lag
    typical = float(rises.mean()) if rises.size else 0.0
    return max(typical, (high - low) / max(heights.shape)), here[~np.isnan(here)]


def to_metres(
    name: str, heights: Heights, values: Values, spacing: float | None, options: Options
) -> Scale:
    """Changes `heights` in place. `spacing` is None if it is not known."""
    low, high = float(np.fmin.reduce(heights, None)), float(np.fmax.reduce(heights, None))
    if math.isnan(low):
        raise InputError(f"{name} holds no heights: every sample is void.")
    rise, some = _rise(heights, low, high)
    white, step, guesses = values.white, values.step, []
    if not (white or values.unit) and low >= 0 and high <= 1 and not step:
        white = float(name != ARRAY or options.heights is not None)
    if not (white or values.unit or name == ARRAY) and (low, high, step) == (0, 255, 1):
        white = 255.0
    gaps = np.diff(np.unique(some))
    if 2 < len(gaps) < some.size / 3 and np.median(gaps) < 1.1 * gaps.min():
        step = max(step, float(gaps.min()))  # saved in finer steps than they were made in
    coarse = bool(white and step and white / step < 256)

    factor, offset = 1.0, 0.0
    if options.heights:
        black, white = (0.0, white) if white else (low, high if high > low else low + 1.0)
        factor = (options.heights[1] - options.heights[0]) / (white - black)
        offset = options.heights[0] - factor * black
        coarse = coarse or bool(step and (white - black) / step < 256)
        factor, offset = (factor * FOOT, offset * FOOT) if options.feet else (factor, offset)
    elif white:
        span = _USUAL_SLOPE * (spacing or _PICTURE_SPACING) * white / rise if rise else 100.0
        factor = _rounded(span) / white
        guesses.append(
            f"took black in {name} for 0 m and white for {factor * white:,g} m. Change that with"
            " --heights LOW,HIGH."
        )
        if spacing is None:
            spacing = _PICTURE_SPACING
            guesses.append(_spacing_guess(name, spacing))
    elif options.feet or values.unit:
        factor = FOOT if options.feet and abs(values.unit) in (0.0, 1.0) else abs(values.unit)
        if values.unit < 0 and not options.feet:
            guesses.append(_feet_guess(name, "its map is in feet", low, high))
    elif spacing and name != ARRAY and _EVEREST < high < _EVEREST / FOOT:
        factor = FOOT
        guesses.append(_feet_guess(name, "no mountain has so many metres", low, high))
    if max(abs(factor * low + offset), abs(factor * high + offset)) > MOST_METRES:
        raise InputError(
            f"{name} has heights from {low:,g} to {high:,g}, which cannot be metres. Say what they"
            " stand for with --heights LOW,HIGH."
        )
    if (factor, offset) != (1.0, 0.0):
        heights *= factor
        heights += offset

    if spacing is None:
        likely = not rise or _LIKELY_SLOPES[0] < factor * rise / _USUAL_SPACING < _LIKELY_SLOPES[1]
        spacing = _USUAL_SPACING if likely else max(_rounded(factor * rise / _USUAL_SLOPE), 0.001)
        guesses.append(_spacing_guess(name, spacing))
    return Scale(
        spacing, step * factor, coarse, factor * low + offset, factor * high + offset, guesses
    )


def _spacing_guess(name: str, spacing: float) -> str:
    return f"took the samples of {name} to be {spacing:,g} m apart. Change that with --spacing."


def _feet_guess(name: str, reason: str, low: float, high: float) -> str:
    return (
        f"took the heights of {name} for feet, as {reason}. If they are metres, give"
        f" --heights {low:.7g},{high:.7g}."
    )
