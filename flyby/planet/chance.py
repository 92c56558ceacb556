"""Random values and noise as integer hashes of a seed, so that no library update moves them."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from flyby.base.seeds import Seed, seed_key

Field = NDArray[np.float32]
"""Values on a square grid, indexed [y, x]."""

_T = TypeVar("_T")


def uniform(seed: Seed, purpose: str, low: float = 0.0, high: float = 1.0) -> float:
    """A number from `low` up to `high`."""
    return low + (high - low) * (seed_key(seed, f"planet {purpose}") >> 10) / 2**53


def pick(seed: Seed, purpose: str, options: Sequence[_T]) -> _T:
    """One of `options`, each as likely as the next."""
    return options[seed_key(seed, f"planet {purpose}") % len(options)]


def lattice(seed: Seed, purpose: str, shape: tuple[int, int]) -> Field:
    """White noise from -1 to 1, by the SplitMix64 finaliser."""
    bits = np.arange(shape[0] * shape[1], dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits += np.uint64(seed_key(seed, f"planet {purpose}"))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return ((bits >> np.uint64(40)) / 2**23 - 1).astype(np.float32).reshape(shape)


def noise(seed: Seed, purpose: str, axis: Field, wavelength: float) -> Field:
    """Smooth noise of about -1 to 1 on the grid `axis` x `axis`, whatever its resolution.

    A cubic B-spline through white noise, one axis at a time: a few whole-row operations.
    """
    along = (axis - axis[0]) / np.float32(wavelength)
    cell = along.astype(np.intp)
    t = (along - np.floor(along))[:, None]
    s = 1 - t
    weights = (s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t)
    side = int(cell[-1]) + 4
    # The weights sum to 6 on each axis, and the spline halves the noise's spread.
    values: Field = lattice(seed, purpose, (side, side)) / np.float32(24)
    for _ in range(2):
        rows = np.ascontiguousarray(values.T)
        values = np.zeros((len(axis), rows.shape[1]), np.float32)
        for tap, weight in enumerate(weights):
            term = rows[cell + tap]
            term *= weight
            values += term
    return values
