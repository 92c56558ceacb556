"""Finds room for labels beside the places that they name. Points are complex numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Points = NDArray[np.complex128]
Box = tuple[complex, complex]  # its middle, and half its width and height

_WAYS = np.exp(np.linspace(0, 2j * np.pi, 24, endpoint=False))
_GAPS = np.array([4.0, 12.0, 24.0, 40.0, 60.0])[:, None]  # from a place's mark to its label
_APART = 3.0  # between two labels
_NEARER = 8.0  # a label is at least this much nearer to its own place than to any other


def place_labels(
    places: Sequence[complex],
    halves: Sequence[complex],
    outwards: Sequence[complex],
    radius: float,
    page: Box,
    taken: Sequence[Box],
) -> list[complex | None]:
    """The middle of each label, or None if its place is off the page or has no room beside it.

    Each place has a mark of `radius`, half its label's size, and a direction that it prefers.
    """
    at, choices = np.array(places), []
    for index, (place, half, outward) in enumerate(zip(places, halves, outwards, strict=True)):
        corner = np.clip(2.5 * _WAYS.real, -1, 1) * half.real
        corner = corner + 1j * np.clip(2.5 * _WAYS.imag, -1, 1) * half.imag
        middles = (place + (radius + _GAPS) * _WAYS + corner).ravel()
        costs = (_GAPS + 14 * abs(_WAYS - outward) + 5 * abs(_WAYS.imag)).ravel()
        gaps = _distances(middles[:, None] - at, half)
        others = np.delete(gaps, index, axis=1).min(axis=1, initial=np.inf)
        fits = others >= np.maximum(gaps[:, index], radius) + _NEARER
        fits &= _within(middles - page[0], page[1] - half) & _within(at - page[0], page[1])[index]
        choices.append(middles[fits][np.argsort(costs[fits], kind="stable")])

    found: list[complex | None] = [None] * len(places)
    boxes = list(taken)
    for index in sorted(range(len(places)), key=lambda index: len(choices[index])):
        free, half = choices[index], halves[index]
        for middle, other in boxes:
            free = free[~_within(free - middle, half + other + _APART * (1 + 1j))]
        if len(free):
            found[index] = middle = complex(free[0])
            boxes.append((middle, half))
    return found


def is_clear(box: Box, taken: Sequence[Box]) -> bool:
    middle, half = box
    return not any(_within(np.array(middle - at), half + other) for at, other in taken)


def _within(offsets: _Points, half: complex) -> NDArray[np.bool_]:
    return (abs(offsets.real) <= half.real) & (abs(offsets.imag) <= half.imag)


def _distances(offsets: _Points, half: complex) -> NDArray[np.float64]:
    """From a box to points that lie so far from its middle."""
    beside, above = abs(offsets.real) - half.real, abs(offsets.imag) - half.imag
    return np.hypot(np.maximum(beside, 0), np.maximum(above, 0))
