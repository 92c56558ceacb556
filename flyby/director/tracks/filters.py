"""Filters along the first axis of evenly spaced samples. Widths are in samples."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flyby.ground.grid import Floats

_REACH = 2.5  # deviations


def smooth(values: Floats, deviation: float, *, keep_ends: bool = False) -> Floats:
    """A Gaussian blur. Beyond its ends a signal holds still or, with `keep_ends`, runs on."""
    reach = math.ceil(_REACH * deviation)
    if deviation < 0.2 or len(values) < 2:
        return values
    weights = np.exp(-0.5 * (np.arange(-reach - 1, reach + 2) / deviation) ** 2)
    weights = weights[1:-1] - weights[0]  # so that a sample comes into reach without a jolt

    def blurred(signal: Floats) -> Floats:
        if keep_ends:
            padded = np.pad(signal, reach, "reflect", reflect_type="odd")
        else:
            padded = np.pad(signal, reach, "edge")
        return np.convolve(padded, weights / weights.sum(), "valid")

    return np.apply_along_axis(blurred, 0, values)


def windows(values: Floats, reach: int) -> Floats:
    """Each sample with those to either side, along a new last axis."""
    return sliding_window_view(np.pad(values, reach, "edge"), 2 * reach + 1)


def envelope(values: Floats, deviation: float, bridge: float = 0.0) -> Floats:
    """A smooth curve that is nowhere below the values, and spans dips shorter than `bridge`."""
    half = math.ceil(bridge / 2)
    crest = windows(values, math.ceil(_REACH * deviation) + half).max(axis=-1)
    return smooth(windows(crest, half).min(axis=-1), deviation)


def ease(share: Floats) -> Floats:
    """From 0 to 1, with neither speed nor acceleration at either end."""
    t = np.clip(share, 0.0, 1.0)
    eased: Floats = t**3 * (10.0 + t * (6.0 * t - 15.0))
    return eased


def lengths(vectors: Floats) -> Floats:
    found: Floats = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return found


def running(steps: Floats) -> Floats:
    """The sum so far, from 0."""
    return np.concatenate([[0.0], np.cumsum(steps)])


def resample(places: Floats, known: Floats, values: Floats) -> Floats:
    """`numpy.interp` for each column."""
    return np.stack([np.interp(places, known, column) for column in values.T], axis=-1)
