"""Finds the files of a ground, and the reader for each."""

import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from flyby.base.errors import InputError
from flyby.ground.exported import TileDescription, description_path, read_description
from flyby.ground.grid import Heights
from flyby.ground.heightmap.raster import Affine, Raster, Values
from flyby.ground.heightmap.readers import MAGIC, arrays, esri, geotiff, pictures

MOST_FILES = 10_000
READERS: dict[str, Callable[[Path], Raster]] = {
    ".tif": geotiff.open_geotiff,
    ".tiff": geotiff.open_geotiff,
    ".hgt": arrays.open_hgt,
    ".asc": esri.open_asc,
    ".png": pictures.open_png,
    ".r16": arrays.open_raw,
    ".r32": arrays.open_raw,
    ".raw": arrays.open_raw,
    ".npy": arrays.open_npy,
    ".exr": pictures.open_exr,
}
_HEADLESS = (".hgt", ".r16", ".r32", ".raw")
# What lies beside heights in a download or an export, and is not ground.
_COMPANIONS = ("colour", "normal", "splat", "water", "flow", "deposit", "num", "msk")


def find_files(paths: list[Path]) -> list[Path]:
    """A folder stands for the elevation files in it, and in its folders."""
    found: dict[Path, None] = {}
    for path in paths:
        for file in _within(path) if os.path.isdir(path) else [path]:  # noqa: PTH112
            found[file] = None
            if len(found) > MOST_FILES:
                raise InputError(f"one ground may have at most {MOST_FILES:,} files.")
    if not found:
        where = f"{paths[0]} holds no elevation file" if paths else "no file was given"
        raise InputError(f"{where}. flyby reads {', '.join(READERS)}.")
    return list(found)


def _within(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            last_word = path.stem.lower().replace("_", "-").rpartition("-")[2]
            if path.suffix.lower() in READERS and last_word not in _COMPANIONS:
                yield path


def first_bytes(path: Path) -> bytes:
    """Also the check that there is something to read."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
            raise InputError(f"{path} is not an ordinary file. Give the path of one.")
        with path.open("rb") as file:
            start = file.read(4)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {path}: {cause}. Check the path.") from None
    if not start:
        raise InputError(f"{path} is empty. Fetch it or export it again.")
    return start


def open_raster(path: Path) -> Raster:
    start, suffix = first_bytes(path), path.suffix.lower()
    kind = suffix if suffix in _HEADLESS else MAGIC.get(start, suffix)
    if kind not in READERS:
        cure = "Unpack it first" if suffix in (".zip", ".gz") else "Convert it to GeoTIFF"
        raise InputError(f"{path} is none of {', '.join(READERS)}. {cure}.")
    raster = READERS[kind](path)
    tile = None if raster.projection else read_description(path)
    return _as_exported(raster, tile, path) if tile else raster


def _as_exported(raster: Raster, tile: TileDescription, path: Path) -> Raster:
    """One of flyby's own tiles, at its place and scale even if an editor has resized it."""
    (rows, columns), (x, distance) = raster.shape, tile.corner
    if rows != columns:
        raise InputError(
            f"{path} was exported as a square, and is now {columns} by {rows} samples. Restore it,"
            " or save it under a new name, without its description."
        )
    width = (tile.size - 1) * tile.step
    step = width / (columns - 1)

    def read(out: Heights) -> Values:
        values = raster.read(out)
        if not tile.heights:
            return values._replace(unit=1.0)
        (low, high), white = tile.heights, values.white or 2.0**16 - 1
        out *= (high - low) / white
        out += low
        return Values(0.0, values.step * (high - low) / white, 1.0)

    # Greys come as a map, and an array with its nearest row first.
    affine = Affine(step, 0.0, x, 0.0, step, distance)
    if tile.heights:
        affine = affine._replace(north_by_row=-step, north=distance + width)
    beside = (description_path(path),) if description_path(path).is_file() else ()
    return replace(raster, read=read, affine=affine, tile=tile, sidecars=beside, guesses=())
