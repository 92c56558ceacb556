"""A route says which terrain type holds from which curve on, and how neighbours blend."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from flyby.base.errors import InputError
from flyby.ground.checks import shown, whole
from flyby.ground.grid import Floats
from flyby.ground.terrains.kind import Terrain

BLEND = 8  # curves that a border takes to cross
FARTHEST_CURVE = 10**12  # float64 still resolves a hundredth of a unit there


def _whole(name: str, value: object, low: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number <= FARTHEST_CURVE:
            return number
    raise InputError(
        f"{name} must be a whole number from {low:,} to {FARTHEST_CURVE:,}, not {shown(value)}."
    )


@dataclass(frozen=True)
class Leg:
    """From `first_curve` on: one terrain, or several in turn for `stay` curves each, for ever."""

    first_curve: int
    terrains: tuple[Terrain, ...]
    stay: int = 32

    def __post_init__(self) -> None:
        given = self.terrains
        terrains = tuple(given) if isinstance(given, tuple | list) else (given,)
        if not terrains or not all(isinstance(terrain, Terrain) for terrain in terrains):
            raise InputError("a leg needs one Terrain or more.")
        object.__setattr__(self, "terrains", terrains)
        object.__setattr__(
            self, "first_curve", _whole("first_curve", self.first_curve, -FARTHEST_CURVE)
        )
        object.__setattr__(self, "stay", _whole("stay", self.stay, 1))


@dataclass(frozen=True)
class Route:
    """Legs in order; the first also reaches back. With a `period`, the world repeats exactly."""

    legs: tuple[Leg, ...]
    period: int | None = None  # in curves

    def __post_init__(self) -> None:
        legs = tuple(self.legs) if isinstance(self.legs, Iterable) else ()
        object.__setattr__(self, "legs", legs)
        if not self.legs or not all(isinstance(leg, Leg) for leg in self.legs):
            raise InputError("a route needs one Leg or more.")
        firsts = [leg.first_curve for leg in self.legs]
        if firsts != sorted(set(firsts)):
            raise InputError("each leg of a route must start at a later curve than the one before.")
        if self.period is not None:
            object.__setattr__(self, "period", _whole("period", self.period, 1))

    def terrain_at(self, curve: int) -> Terrain:
        """The terrain that holds at a curve, or that is blending in there."""
        return _terrain_at(self, whole("curve", curve))

    def then(self, leg: Leg) -> "Route":
        """This route up to the leg's first curve, and the leg from there on."""
        if not isinstance(leg, Leg):
            raise InputError(f"a route goes on with a Leg, not {leg!r:.40}.")
        kept = tuple(old for old in self.legs if old.first_curve < leg.first_curve)
        first = self.legs[0]
        # The first leg reaches back, so a leg that starts no later still has something before it.
        kept = kept or (Leg(leg.first_curve - 1, first.terrains[:1]),)
        return replace(self, legs=(*kept, leg))


def leg_at(route: Route, curve: int) -> Leg:
    index = bisect_right(route.legs, curve, key=lambda leg: leg.first_curve)
    return route.legs[max(index - 1, 0)]


def _terrain_at(route: Route, curve: int) -> Terrain:
    if route.period:
        curve %= route.period
    leg = leg_at(route, curve)
    return leg.terrains[max(curve - leg.first_curve, 0) // leg.stay % len(leg.terrains)]


def stretches(route: Route, near: float, far: float) -> list[tuple[Terrain, float, float]]:
    """The terrains between two positions, each with the curves at which it blends in and out.

    A border starts one curve late, because the inter-curves before it look that far ahead.
    """
    first = math.floor(near) - BLEND - 1
    terrain, start = _terrain_at(route, first), -math.inf
    found = []
    if len(route.legs) > 1 or len(route.legs[0].terrains) > 1:
        for curve in range(first + 1, math.ceil(far) - 1):
            following = _terrain_at(route, curve)
            if following is not terrain and following != terrain:
                found.append((terrain, start, float(curve)))
                terrain, start = following, float(curve)
    return [*found, (terrain, start, math.inf)]


def shares_at(route: Route, curves: Floats) -> list[tuple[Terrain, Floats]]:
    """Each terrain's share of the home lane at some nearby, rising positions, in curves."""
    taken = np.ones(len(curves))
    *passed, (last, _, _) = stretches(route, curves[0], curves[-1])
    shares = []
    for terrain, _, end in passed:
        t = np.clip((curves - end - 1) / BLEND, 0.0, 1.0)
        crossed = t * t * (3.0 - 2.0 * t)
        shares.append((terrain, taken - crossed))
        taken = crossed
    return [*shares, (last, taken)]


def parting_curve(route: Route, other: Route) -> float:
    """The first curve that may differ between two routes: -inf for all, inf for none."""
    if route == other:
        return math.inf
    if route.period or other.period or route.legs[0] != other.legs[0]:
        return -math.inf
    return min(leg.first_curve for leg in set(route.legs) ^ set(other.legs))
