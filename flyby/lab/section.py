"""One curve and the nine behind it, grown by the engine as far as a step asks, and measured."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from flyby.base.constants import CURVES, SAMPLES, SPACING
from flyby.base.seeds import Seed
from flyby.ground.fractal.land import Land
from flyby.ground.fractal.steps import after_rounds, rounds_needed
from flyby.ground.grid import Floats
from flyby.ground.terrains.kind import Terrain
from flyby.ground.world import World
from flyby.model.hours import Sun

Mask = NDArray[np.bool_]

XS = np.arange(SAMPLES, dtype=float)
MOST_ROUNDS = 9  # that a span of 512 samples could need
LAGS = np.array([2, 4, 8, 16])  # over which H is measured
_LONGEST_RAY = 300


class Section:
    """Everything is grown when it is first wanted."""

    def __init__(self, terrain: Terrain, seed: Seed, k: int) -> None:
        self.terrain, self.k, self.distance = terrain, k, k * SPACING
        self.world = World(terrain, seed, wraps=True)
        self._land = Land(self.world.route, seed, True)
        self._grown: dict[int | None, Floats] = {}
        self._shade: tuple[Sun, Floats, Floats] | None = None

    @cached_property
    def rounds(self) -> int:
        return rounds_needed(self._land, self.k)

    def vertices(self, behind: int = 0) -> Floats:
        """(7, 2), in the terrain's own order, and not wrapped."""
        return self._land.vertices(self.k + behind)

    def curves(self, rounds: int | None = None, count: int = CURVES) -> Floats:
        """From this one back: after so many rounds and with no relief, or else finished."""
        if len(self._grown.get(rounds, ())) < count:
            ks = range(self.k, self.k + count)
            self._grown[rounds] = after_rounds(self._land, ks, rounds).astype(float)
        return self._grown[rounds][:count]

    def curve(self, rounds: int | None = None) -> Floats:
        curve: Floats = self.curves(rounds, 1)[0]
        return curve

    def growing(self, rounds: float, relief: float, count: int = CURVES) -> Floats:
        """Curves part of the way through a round, or from the last round to the relief."""
        if relief == 1.0:
            return self.curves(None, count)
        done = math.floor(rounds)
        curves = self.curves(done, count)
        if rounds > done:
            curves = curves + eased(rounds - done) * (self.curves(done + 1, count) - curves)
        return curves + eased(relief) * (self.curves(None, count) - curves) if relief else curves

    def midpoints(self, number: int) -> Floats:
        """The places that a round moves. A span stops once it is down to single samples."""
        lefts = self.vertices()[:, 0]
        spans = np.diff(lefts, append=lefts[0] + SAMPLES)
        shares = np.arange(1, 2**number, 2) / 2**number
        halved = spans > 2 ** (number - 1)
        places: Floats = (lefts[halved, None] + spans[halved, None] * shares).ravel() % SAMPLES
        return places

    def mean_move(self, number: int) -> float:
        """Of a round's midpoints."""
        moves = height_at(self.curve(number) - self.curve(number - 1), self.midpoints(number))
        return float(np.abs(moves).mean())

    @cached_property
    def bumps(self) -> Floats:
        """At each lag, the RMS second difference of what the rounds add to the ten outlines."""
        added = self.curves(MOST_ROUNDS) - self.curves(0)
        bends = [np.roll(added, lag, 1) - 2 * added + np.roll(added, -lag, 1) for lag in LAGS]
        bumps: Floats = np.sqrt(np.square(bends).mean(axis=(1, 2)))
        return bumps

    @cached_property
    def strip(self) -> Floats:
        return self._land.patch(0, self.distance, SAMPLES, SPACING + 1).ground.astype(float)

    @cached_property
    def carved(self) -> tuple[Floats, Floats, Floats]:
        """The curve in open land: before erosion and after it, and its water."""
        land = Land(self.world.route, self.world.seed, False)
        ground, water, _ = land.patch(0, self.distance, SAMPLES, 1)
        before = after_rounds(land, range(self.k, self.k + 1), None)
        return before[0].astype(float), ground[0].astype(float), water[0].astype(float)

    @cached_property
    def colours(self) -> Floats:
        """(512, 3), for display."""
        rows = self._land.patch(0, self.distance - 1, SAMPLES, 3).ground
        linear = self._land.colours(rows, self.distance)[0, :, :3].clip(0.0, 1.0)
        return np.asarray(linear ** (1 / 2.2))

    def shade(self, sun: Sun) -> tuple[Floats, Floats]:
        """For each sample: the height up to which it is in shadow, and how far off the cause is."""
        if not self._shade or self._shade[0] != sun:
            azimuth, slope = math.radians(sun[0]), math.tan(math.radians(sun[1]))
            reach = min(1.3 * max(self.curve().max(), 0.0) / slope, _LONGEST_RAY)
            ray = np.arange(1.0, reach + 2.0)[:, None]
            rows = np.rint(ray * math.cos(azimuth)).astype(int)
            columns = np.rint(XS + ray * math.sin(azimuth)).astype(int) % SAMPLES
            ground = self.world.rows(self.distance + rows.min(), np.ptp(rows) + 1).clip(0.0)
            heights = ground[rows - rows.min(), columns] - slope * ray
            self._shade = sun, heights.max(axis=0), heights.argmax(axis=0) + 1.0
        return self._shade[1:]


def measured_hurst(bumps: Floats) -> float | None:
    """The slope of the log-log plot, if there are bumps at all."""
    return float(np.polyfit(np.log(LAGS), np.log(bumps), 1)[0]) if bumps.min() > 1e-4 else None


def height_at(curve: Floats, xs: Floats) -> Floats:
    heights: Floats = np.interp(xs % SAMPLES, np.append(XS, SAMPLES), np.append(curve, curve[0]))
    return heights


def eased(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)
