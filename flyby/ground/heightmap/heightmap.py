"""Elevation data that has been read, mended and laid out. It is the same for any terrain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from flyby.ground.exported import TileDescription
from flyby.ground.grid import Floats
from flyby.ground.heightmap import sampling
from flyby.ground.heightmap.country import SCORES, Likeness
from flyby.ground.heightmap.earth import Frame
from flyby.ground.heightmap.image import Image
from flyby.ground.heightmap.layer import Layer
from flyby.ground.heightmap.options import Options

UNIT = 5.0  # metres, at which trees have their true size
_OVERVIEW = 200  # samples along its longer side
_SWING = 0.33  # of an octave, for the mean bend: it gives the country the data's slopes
_WIDEST = 4000.0  # units: the longest octave of the country


class Stored(NamedTuple):
    """A file that a ground was read from."""

    path: Path  # absolute
    digest: str  # of it, and of all that says where it lies


class Overview(NamedTuple):
    """The data on a coarse grid, in metres. Rows run north."""

    easts: Floats
    norths: Floats
    found: Floats  # (sampling.FIGURES, rows, columns)

    @property
    def ground(self) -> Floats:
        ground: Floats = self.found[sampling.HEIGHT] - self.found[sampling.DEPTH]
        return ground

    @property
    def inside(self) -> Any:
        inside = self.found[sampling.INSIDE] >= 0
        return inside if inside.sum() > 16 else np.ones_like(inside)

    @property
    def step(self) -> float:
        return float(self.easts[1] - self.easts[0])


@dataclass(frozen=True, eq=False, repr=False)
class Heightmap:
    layers: tuple[Layer, ...]  # the coarsest first
    frame: Frame | None  # None if it lies nowhere on Earth
    metres: float  # to a unit
    lowest: float  # metres
    highest: float
    sea: float  # or -inf
    options: Options
    files: tuple[Stored, ...] = ()  # none for an array
    tile: TileDescription | None = None
    image: Image | None = None
    image_file: Stored | None = None
    guesses: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.files[0].path.name if self.files else "an array"

    def sample(self, easts: Floats, norths: Floats, blur: float = 0.0) -> Floats:
        """(sampling.FIGURES, places). Everything is in metres."""
        return _sample(self.layers, easts, norths, blur)

    @cached_property
    def overview(self) -> Overview:
        return overview_of(self.layers)

    @cached_property
    def likeness(self) -> Likeness:
        overview, finest = self.overview, 2.4 * self.metres
        extent = max(np.ptp(overview.easts), np.ptp(overview.norths))
        longest = min(0.7 * extent, max(_WIDEST * self.metres, 64 * self.layers[0].spacing))
        spans = finest * 2.0 ** np.arange(max(math.ceil(math.log2(longest / finest)), 2), -1, -1)
        heights = overview.ground[overview.inside]
        swings, quantiles = self._swings(spans, heights.std()), _quantiles(heights)
        lakes = overview.found[sampling.WETNESS] * (overview.found[sampling.LEVEL] > self.sea)
        share, ponds = min(float(lakes[overview.inside].mean()), 0.3), -math.inf
        if share > 0.002 and self.sea < self.lowest:
            ponds = float(np.interp(NormalDist().inv_cdf(share), SCORES, quantiles))
        return Likeness(spans, swings, quantiles, self.layers[0].spacing, self.sea, ponds)

    def _swings(self, spans: Floats, spread: float) -> Floats:
        """From how far the ground lies off the line between two places a span apart."""
        overview = self.overview
        rows, columns = (each[:: max(len(each) // 600, 1)] for each in np.nonzero(overview.inside))
        turns = 2.4 * np.arange(len(rows))
        reach = np.multiply.outer([-0.5, 0.0, 0.5], spans)[..., None]
        easts = overview.easts[columns] + reach * np.cos(turns)
        norths = overview.norths[rows] + reach * np.sin(turns)
        found = self.sample(easts.ravel(), norths.ravel()).reshape(-1, *easts.shape)
        (before, here, after), known = found[sampling.HEIGHT], found[sampling.INSIDE].min(0) >= 0
        bends = (abs(before + after - 2.0 * here) * known).sum(-1) / np.maximum(known.sum(-1), 1)
        swings: Floats = _SWING * bends / (spread + 1e-3)
        for k in reversed(np.flatnonzero(known.sum(-1)[:-1] < 30)):  # too long to measure
            swings[k] = swings[k + 1]
        rest = math.sqrt(max(1.0 - np.sum(swings[1:] ** 2), 0.1))
        swings[0] = min(rest, max(3.0 * swings[1], 0.5))
        return np.round(swings / max(float(np.linalg.norm(swings)), 1.0), 6)


def _quantiles(heights: Floats) -> Floats:
    """They rise smoothly, however much of the data is level."""
    exact = np.quantile(heights, [NormalDist().cdf(score) for score in SCORES])
    smooth: Floats = np.convolve(np.pad(exact, 2, "edge"), np.array([1, 2, 3, 2, 1]) / 9, "valid")
    even: Floats = heights.mean() + (heights.std() + 1e-3) * SCORES
    return np.round(0.92 * smooth + 0.08 * even, 9)


def _sample(layers: Sequence[Layer], easts: Floats, norths: Floats, blur: float) -> Floats:
    found = np.zeros((0, 0))
    for layer in layers:
        below, found = found, np.zeros((sampling.FIGURES, len(easts)))
        sampling.sample_layer(layer, easts, norths, float(blur), below, found)
    return found


def overview_of(layers: Sequence[Layer]) -> Overview:
    boxes = np.array([layer.box for layer in layers])
    low, high = (boxes[:, :2] - boxes[:, 2:]).min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    step = float((high - low).max()) / _OVERVIEW
    easts, norths = (np.arange(a, b + step, step) for a, b in zip(low, high, strict=True))
    found = _sample(layers, np.tile(easts, len(norths)), np.repeat(norths, len(easts)), step)
    return Overview(easts, norths, found.reshape(-1, len(norths), len(easts)))
