"""Checks of the numbers that a World or a Route is asked about."""

import math
import operator
from typing import Any

from flyby.base.errors import InputError


def shown(value: object) -> str:
    too_long = isinstance(value, int) and abs(value) > 10**40  # Python refuses to spell some
    return "a number so large" if too_long else f"{value!r:.40}"


def whole(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    """`value` as a Python int, which cannot overflow."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {shown(value)}.") from None
    if not low <= number <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {shown(number)}.")
    return number


def finite(name: str, value: Any, farthest: float) -> float:
    """`value` as a Python float, no further from 0 than `farthest`."""
    try:
        is_finite = math.isfinite(value)
    except (TypeError, ValueError, OverflowError):
        is_finite = False
    if not is_finite:
        raise InputError(f"{name} must be a finite number, not {shown(value)}.")
    if abs(number := float(value)) > farthest:
        raise InputError(f"the world ends before {name} {number:g}: it reaches {farthest:,}.")
    return number
