"""Elevation data that has been read, mended and laid out. It is the same for any terrain."""

import hashlib
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from flyby.base.errors import InputError, shown
from flyby.ground.exported import TileDescription
from flyby.ground.grid import Floats
from flyby.ground.heightmap import sampling
from flyby.ground.heightmap.country import SCORES, Likeness
from flyby.ground.heightmap.earth import Frame
from flyby.ground.heightmap.image import Image, read_image
from flyby.ground.heightmap.lakes import flood_voids
from flyby.ground.heightmap.layer import Layer, build_layer, grids, levels_for
from flyby.ground.heightmap.mosaic import frame_of, joined, origin_of, placing_of, plain, shifted
from flyby.ground.heightmap.options import Options
from flyby.ground.heightmap.raster import Affine, Raster, unreadable
from flyby.ground.heightmap.readers.arrays import of_array
from flyby.ground.heightmap.readers.files import find_files, open_raster
from flyby.ground.heightmap.scale import to_metres

UNIT = 5.0  # metres, at which trees have their true size
_SPACINGS = (1.0, 50.0)  # units between samples: finer or coarser data changes the unit
_MOST_UNITS = 20_000.0  # of height, which leaves a camera room above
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
    guesses: Sequence[str] = field(default=())

    @property
    def name(self) -> str:
        return self.files[0].path.name if self.files else "an array"

    def sample(self, easts: Floats, norths: Floats, blur: float = 0.0) -> Floats:
        """(sampling.FIGURES, places). Everything is in metres."""
        return _sample(self.layers, easts, norths, blur)

    @cached_property
    def overview(self) -> Overview:
        return _overview(self.layers)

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


def _overview(layers: Sequence[Layer]) -> Overview:
    boxes = np.array([layer.box for layer in layers])
    low, high = (boxes[:, :2] - boxes[:, 2:]).min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    step = float((high - low).max()) / _OVERVIEW
    easts, norths = (np.arange(a, b + step, step) for a, b in zip(low, high, strict=True))
    found = _sample(layers, np.tile(easts, len(norths)), np.repeat(norths, len(easts)), step)
    return Overview(easts, norths, found.reshape(-1, len(norths), len(easts)))


def _stored(path: Path, sidecars: Sequence[Path], affine: Affine | None = None) -> Stored:
    """A tile's name may be all that places it, so its place counts too."""
    digest = hashlib.sha256(np.array(affine or (), "<f4").tobytes())
    for each in (path, *sidecars):
        try:
            with each.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        except OSError as error:
            raise unreadable(each, error) from None
    return Stored(Path(os.path.abspath(path)), digest.hexdigest())  # noqa: PTH100


def _path(value: str | os.PathLike[str]) -> Path:
    # Path.expanduser raises for an unknown user, where this leaves the path as it is.
    return Path(os.path.expanduser(os.fsdecode(value)))  # noqa: PTH111


def _rasters(source: Any) -> tuple[list[Raster], list[Path]]:
    given = [source] if isinstance(source, str | os.PathLike) else source
    if isinstance(given, list | tuple) and all(isinstance(p, str | os.PathLike) for p in given):
        paths = find_files(list(map(_path, given)))
        return list(map(open_raster, paths)), paths
    try:
        array = np.asanyarray(source)
    except (ValueError, TypeError):
        array = np.zeros(())
    if not array.ndim:
        raise InputError(f"a heightmap is a path, some paths or a 2D array, not {shown(source)}.")
    return [of_array(array)], []


def read_heightmap(source: Any, options: Options, image: Any = None) -> Heightmap:
    """Every header is read, and so every limit is checked, before any samples."""
    if not (image is None or isinstance(image, str | os.PathLike)):
        raise InputError(f"image must be the path of a picture, not {shown(image)}.")
    parts, paths = _rasters(source)
    rasters = joined(parts)
    if options.spacing:
        if len(rasters) > 1:
            raise InputError("the files lie on several grids, so they cannot share one --spacing.")
        rasters = [plain(rasters[0], options.spacing)]
    frame = frame_of(min(rasters, key=_rough_spacing))
    tile, origin = None if options.spacing else parts[0].tile, None
    if not (frame or tile or options.spacing) and rasters[0].affine:
        origin = origin_of(rasters)
        rasters = [shifted(raster, origin) for raster in rasters]
    placings = [placing_of(raster, frame) if raster.affine else None for raster in rasters]

    layers, lows, highs, lakes = [], [], [], []
    guesses = list(dict.fromkeys(guess for part in parts for guess in part.guesses))[:3]
    for raster, placing in zip(rasters, placings, strict=True):
        levels = levels_for(*raster.shape)
        flat = np.empty(levels[-1, 0] + 1, np.float32)
        heights = grids(flat, levels)[0]
        spacing = float(np.sqrt(placing.spacings.prod())) if placing else None
        scale = to_metres(raster.name, heights, raster.read(heights), spacing, options)
        if frame and len(rasters) == 1 and scale.highest > 0:
            flood_voids(heights)
        placing = placing or placing_of(plain(raster, scale.spacing), None)
        del heights
        layer, lowest_lake = build_layer(flat, levels, placing, scale, lakes=tile is None)
        layers.append(layer)
        lows.append(scale.lowest)
        highs.append(scale.highest)
        lakes.append(lowest_lake)
        guesses += scale.guesses
    layers.sort(key=lambda layer: -layer.spacing)

    lowest, highest, spacing = min(lows), max(highs), layers[-1].spacing
    metres = min(max(UNIT, spacing / _SPACINGS[1]), spacing / _SPACINGS[0])
    metres = max(metres, options.unit, options.exaggerate * max(-lowest, highest) / _MOST_UNITS)
    metres = 1.0 if tile else float(f"{metres:.3g}")
    if (sea := options.sea) is None:
        sea = 0.0 if tile else _sea(_overview(layers), min(lakes), bool(frame))
        if sea > lowest + 2.0 and not tile:
            guesses.append("took what lies below 0 m for sea. Change that with --sea METRES.")
    files = tuple(_stored(p, r.sidecars, r.affine) for p, r in zip(paths, parts, strict=False))
    picture = image_file = None
    if image is not None:
        first = rasters[0] if rasters[0].affine else plain(rasters[0], layers[0].spacing)
        picture, sidecars = read_image(_path(image), first, frame, origin)
        image_file = _stored(_path(image), sidecars)
    return Heightmap(
        tuple(layers), frame, metres, lowest, highest, sea, options, files, tile, picture,
        image_file, guesses,
    )  # fmt: skip


def _rough_spacing(raster: Raster) -> float:
    return float(placing_of(raster, frame_of(raster)).spacings.prod()) if raster.projection else 0.0


def _sea(overview: Overview, lowest_lake: float, on_earth: bool) -> float:
    """0 if the data shows a sea or its bed. On Earth, a hollow below 0 that is shut in is dry."""
    if abs(lowest_lake) < 1e-3:
        return 0.0
    below = overview.found[sampling.HEIGHT] < (
        -2.0 if on_earth else -1e-3 * np.ptp(overview.ground)
    )
    rim = abs(overview.found[sampling.INSIDE]) < 1.5 * overview.step
    if lowest_lake < -3.0 or not below[overview.inside].any():
        return -math.inf
    return 0.0 if not on_earth or below[rim].mean() > 0.02 else -math.inf
