"""From files or an array to a Heightmap."""

import hashlib
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from flyby.base.errors import InputError, shown
from flyby.ground.heightmap import sampling
from flyby.ground.heightmap.heightmap import UNIT, Heightmap, Overview, Stored, overview_of
from flyby.ground.heightmap.image import read_image
from flyby.ground.heightmap.lakes import flood_voids
from flyby.ground.heightmap.layer import build_layer, grids, levels_for
from flyby.ground.heightmap.mosaic import frame_of, joined, origin_of, placing_of, plain, shifted
from flyby.ground.heightmap.options import Options
from flyby.ground.heightmap.raster import Affine, Raster, unreadable
from flyby.ground.heightmap.readers.arrays import of_array
from flyby.ground.heightmap.readers.files import find_files, open_raster
from flyby.ground.heightmap.scale import to_metres

_SPACINGS = (1.0, 200.0)  # units between samples: finer or coarser data changes the unit
_MOST_UNITS = 20_000.0  # of height, which leaves a camera room above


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
        sea = 0.0 if tile else _sea(overview_of(layers), min(lakes), bool(frame))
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
    """0 if the data shows a sea, or its bed and a coast. On Earth, a shut-in basin is dry."""
    if abs(lowest_lake) < 1e-3:
        return 0.0
    below = overview.found[sampling.HEIGHT] < (
        -2.0 if on_earth else -1e-3 * np.ptp(overview.ground)
    )
    rim = abs(overview.found[sampling.INSIDE]) < 1.5 * overview.step
    if lowest_lake < -3.0 or not 0 < below[overview.inside].mean() < 0.999:
        return -math.inf
    return 0.0 if not on_earth or below[rim].mean() > 0.02 else -math.inf
