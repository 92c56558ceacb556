"""One curve and the nine behind it, grown by the engine as far as a step asks, and measured."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from flyby.base.constants import CURVES, SAMPLES, SPACING
from flyby.base.seeds import Seed
from flyby.terrain.grid import Floats
from flyby.terrain.kind import Terrain
from flyby.terrain.land import Land
from flyby.terrain.steps import after_rounds, rounds_needed
from flyby.terrain.world import World

Mask = NDArray[np.bool_]

XS = np.arange(SAMPLES, dtype=float)
LAGS = np.array([2, 4, 8, 16])  # over which H is measured
_RAY = np.geomspace(1.5, 200.0, 40)  # how far along a ray the ground is looked at


class Specimen:
    """Everything is grown when it is first wanted."""

    def __init__(self, terrain: Terrain, seed: Seed, k: int) -> None:
        self.terrain, self.k, self.distance = terrain, k, k * SPACING
        self.world = World(terrain, seed)
        self._land = Land(self.world.route, seed, True)
        self._grown: dict[tuple[int, int | None], Floats] = {}
        self._clear: tuple[object, Mask] | None = None

    @cached_property
    def rounds(self) -> int:
        return rounds_needed(self._land, self.k)

    def vertices(self, behind: int = 0) -> Floats:
        """(7, 2), in the terrain's own order, and not wrapped."""
        return self._land.vertices(self.k + behind)

    def curve(self, rounds: int | None = None, behind: int = 0) -> Floats:
        """After so many rounds and with no relief, or else finished."""
        if (behind, rounds) not in self._grown:
            k = self.k + behind
            if rounds is None:
                heights = self._land.ground(0, k * SPACING, SAMPLES, 1)[0]
            else:
                heights = after_rounds(self._land, k, rounds)
            self._grown[behind, rounds] = heights.astype(float)
        return self._grown[behind, rounds]

    def growing(self, rounds: float, relief: float, behind: int = 0) -> Floats:
        """Part of the way through a round, or from the last round to the relief."""
        if relief == 1.0:
            return self.curve(None, behind)
        done = math.floor(rounds)
        curve = self.curve(done, behind)
        if rounds > done:
            curve = curve + eased(rounds - done) * (self.curve(done + 1, behind) - curve)
        return curve + eased(relief) * (self.curve(None, behind) - curve) if relief else curve

    def midpoints(self, number: int) -> Floats:
        """The places that a round moves. A span stops once it is down to single samples."""
        lefts = self.vertices()[:, 0]
        spans = np.diff(lefts, append=lefts[0] + SAMPLES)
        shares = np.arange(1, 2**number, 2) / 2**number
        halved = spans > 2 ** (number - 1)
        places: Floats = (lefts[halved, None] + spans[halved, None] * shares).ravel() % SAMPLES
        return places

    def bumps(self, rounds: float, relief: float) -> Floats:
        """At each lag, the RMS second difference of what the ten curves add to their outlines."""
        added = np.array(
            [self.growing(rounds, relief, i) - self.curve(0, i) for i in range(CURVES)]
        )
        bends = [np.roll(added, lag, 1) - 2 * added + np.roll(added, -lag, 1) for lag in LAGS]
        bumps: Floats = np.sqrt(np.square(bends).mean(axis=(1, 2)))
        return bumps

    @cached_property
    def strip(self) -> Floats:
        return self._land.ground(0, self.distance, SAMPLES, SPACING + 1).astype(float)

    @cached_property
    def colours(self) -> Floats:
        """(512, 3), for display."""
        rows = self._land.ground(0, self.distance - 1, SAMPLES, 3)
        linear = self._land.colours(rows, self.distance)[0, :, :3].clip(0.0, 1.0)
        return np.asarray(linear ** (1 / 2.2))

    def sunlit(self, sun: tuple[float, float]) -> Mask:
        """The samples from which a ray to the sun clears the ground."""
        if not self._clear or self._clear[0] != sun:
            azimuth, elevation = map(math.radians, sun)
            ground = self.world.height(
                XS[:, None] + _RAY * math.sin(azimuth), self.distance + _RAY * math.cos(azimuth)
            )
            rays = np.maximum(self.curve(), 0.0)[:, None] + _RAY * math.tan(elevation)
            self._clear = sun, np.asarray((rays >= ground).all(axis=1))
        return self._clear[1]


def measured_hurst(bumps: Floats) -> float | None:
    """The slope of the log-log plot, if there are bumps at all."""
    return float(np.polyfit(np.log(LAGS), np.log(bumps), 1)[0]) if bumps.min() > 1e-4 else None


def height_at(curve: Floats, xs: Floats) -> Floats:
    heights: Floats = np.interp(xs, XS, curve, period=SAMPLES)
    return heights


def eased(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)
