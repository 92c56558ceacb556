"""The galaxy: a million planets on a jittered hexagonal lattice that wraps at its edges."""

import math
from dataclasses import dataclass

from flyby.base.seeds import Seed, parse_seed, seed_key
from flyby.planet.chance import uniform
from flyby.planet.traits import Traits, traits_of

_SIDE = 1000
_CELLS = _SIDE * _SIDE
_SHUFFLE = 618_037  # coprime to _CELLS, so that cells and seeds pair off one to one
_SPACING = 0.66  # map units
_JITTER = 0.085

# Lattice steps to the two nearest rings. Each has its opposite, so there is always a way back.
_HALF = ((1, 0), (0, 1), (-1, 1), (1, 1), (-1, 2), (-2, 1))
_STEPS = (*_HALF, *((-across, -up) for across, up in _HALF))


@dataclass(frozen=True)
class Star:
    """A planet as the map knows it. `position` is in map units, y up."""

    seed: Seed
    traits: Traits
    position: tuple[float, float]


def neighbours(seed: Seed) -> tuple[Star, ...]:
    """This planet, first and at the origin, then the twelve around it."""
    seed = parse_seed(seed)
    # A word or a long number borrows the place of one of the million.
    home = seed if isinstance(seed, int) and 0 <= seed < _CELLS else seed_key(seed) % _CELLS
    row, column = divmod(home * pow(_SHUFFLE, -1, _CELLS) % _CELLS, _SIDE)
    stars = [Star(seed, traits_of(seed), (0.0, 0.0))]
    for across, up in _STEPS:
        cell = (row + up) % _SIDE * _SIDE + (column + across) % _SIDE
        other = cell * _SHUFFLE % _CELLS
        x = _SPACING * across * math.sqrt(0.75) + _drift(other, "x") - _drift(home, "x")
        y = _SPACING * (up + across / 2) + _drift(other, "y") - _drift(home, "y")
        stars.append(Star(other, traits_of(other), (x, y)))
    return tuple(stars)


def _drift(seed: int, axis: str) -> float:
    return uniform(seed, f"map {axis}", -_JITTER, _JITTER)
