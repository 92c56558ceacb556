"""Bare grids of numbers: arrays, .npy, .hgt and RAW."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.ground.exported import description_path
from flyby.ground.grid import Heights
from flyby.ground.heightmap.earth import Degrees
from flyby.ground.heightmap.raster import (
    ARRAY,
    Affine,
    Raster,
    Values,
    bands,
    copy_heights,
    unreadable,
)

_HGT_NAME = re.compile(r"([NS])(\d\d)_?([EW])(\d\d\d)", re.IGNORECASE)
# What a file with no header may hold, the likeliest first.
_RAW_TYPES = {
    ".r16": ("<u2", ">u2", "<i2", ">i2"),
    ".r32": ("<f4", ">f4"),
    ".raw": ("<u2", ">u2", "<i2", ">i2", "<f4", ">f4", "u1"),
}


def of_array(array: NDArray[Any]) -> Raster:
    return _raster(ARRAY, array, lambda: array)


def _raster(name: str, header: NDArray[Any], samples: Callable[[], NDArray[Any]]) -> Raster:
    if header.ndim != 2 or header.dtype.kind not in "iuf":
        raise InputError(
            f"{name} must be a 2D array of real numbers, not {header.dtype.name} of shape"
            f" {header.shape}."
        )
    step = float(header.dtype.kind != "f")

    def read(out: Heights) -> Values:
        # Mapped afresh for each band, so that the file's pages never add up in memory.
        for band in bands(*out.shape):
            copy_heights(samples()[band], out[band])
        return Values(0.0, step)

    return Raster(name, (header.shape[0], header.shape[1]), read)


def open_npy(path: Path) -> Raster:
    def samples() -> NDArray[Any]:
        try:
            return np.lib.format.open_memmap(path, "r")
        except (OSError, ValueError, EOFError, SyntaxError, OverflowError) as error:
            raise unreadable(path, error) from None

    return _raster(str(path), samples(), samples)


def _side(path: Path, dtype: str) -> int:
    """Of the square that the file makes of such numbers, or 0 if it makes none."""
    count, odd = divmod(path.stat().st_size, np.dtype(dtype).itemsize)
    return math.isqrt(count) if not odd and math.isqrt(count) ** 2 == count else 0


def _rows(path: Path, dtype: str, side: int, band: slice) -> NDArray[Any]:
    count, offset = (band.stop - band.start) * side, band.start * side * np.dtype(dtype).itemsize
    try:
        return np.fromfile(path, dtype, count, offset=offset).reshape(band.stop - band.start, side)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def open_hgt(path: Path) -> Raster:
    """A square degree, whose south-west corner is its name."""
    if (side := _side(path, ">i2")) < 2:
        raise unreadable(path, f"its {path.stat().st_size:,} bytes make no square of heights")

    def read(out: Heights) -> Values:
        for band in bands(side, side):
            copy_heights(_rows(path, ">i2", side, band), out[band])
        return Values(0.0, 1.0, 1.0)

    if not (name := _HGT_NAME.search(path.name)) or int(name[2]) > 90 or int(name[4]) > 180:
        guess = f"{path} has no name such as N44W072.hgt, so flyby cannot tell where it lies."
        return Raster(str(path), (side, side), read, guesses=(guess,))
    south = int(name[2]) * (-1 if name[1] in "Ss" else 1)
    west, step = int(name[4]) * (-1 if name[3] in "Ww" else 1), 1.0 / (side - 1)
    affine = Affine(step, 0.0, west, 0.0, -step, south + 1.0)
    return Raster(str(path), (side, side), read, affine, Degrees())


def _noise(path: Path, dtype: str) -> float:
    """How much neighbours differ, for the spread of values. Read wrongly, ground is noise."""
    side = _side(path, dtype)
    picks = np.unique(np.linspace(0, side - 1, 33).astype(int)).tolist()
    with np.errstate(all="ignore"):
        rows = np.vstack([_rows(path, dtype, side, slice(j, j + 1)) for j in picks]).astype(float)
        sound = (abs(rows) < 1e7) & ((abs(rows) > 1e-12) | (rows == 0))
        if sound.mean() < 0.5:
            return math.inf
        rows[~sound] = np.median(rows[sound])
    return float(np.sqrt(np.mean(np.diff(rows) ** 2)) / (rows.std() + 1e-9))


def open_raw(path: Path) -> Raster:
    types = [dtype for dtype in _RAW_TYPES[path.suffix.lower()] if _side(path, dtype) > 1]
    if not types:
        raise InputError(
            f"{path} is cut off, or is not square: {path.stat().st_size:,} bytes make no square of"
            " samples. RAW does not say its width, so save any other shape as a PNG."
        )
    noises = [_noise(path, dtype) for dtype in types]
    dtype = next(t for t, noise in zip(types, noises, strict=True) if noise <= 1.2 * min(noises))
    if description_path(path).is_file() and "<u2" in types and path.suffix.lower() == ".r16":
        dtype = "<u2"  # flyby's own, however rough
    side, kind = _side(path, dtype), np.dtype(dtype)

    def read(out: Heights) -> Values:
        for band in bands(side, side):
            if kind.kind == "u":
                out[band] = _rows(path, dtype, side, band)
            else:
                copy_heights(_rows(path, dtype, side, band), out[band])
        return Values(float(np.iinfo(kind).max) if kind.kind == "u" else 0.0, kind.kind != "f")

    order = {"<": ", little-endian", ">": ", big-endian"}.get(dtype[0], "")
    guess = f"took {path} for {side} by {side} samples of {kind.name}{order}."
    return Raster(str(path), (side, side), read, guesses=(guess,))
