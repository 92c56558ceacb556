"""Esri's ASCII grid, .asc: a few lines of header, then the heights from the north-west."""

import math
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from flyby.base.errors import InputError, shown
from flyby.base.text import open_text, read_text
from flyby.ground.grid import Heights
from flyby.ground.heightmap.earth import Degrees
from flyby.ground.heightmap.raster import MOST_SAMPLES, Affine, Raster, Values, copy_heights
from flyby.ground.heightmap.readers.geotiff import placed_by

_LARGEST_FILE = 24 * MOST_SAMPLES  # bytes
_FINEST_METRES = 0.02  # a smaller cell is in degrees


def _header(path: Path, lines: Iterator[str]) -> tuple[dict[str, float], str]:
    """Its figures, and the first line of heights."""
    header: dict[str, float] = {}
    for line in lines:
        words = line.replace(",", ".").lower().split()
        if words and (not words[0][0].isalpha() or words[0] == "nan"):
            return header, line
        try:
            if words:
                key, value = words
                header[key] = float(value)
        except ValueError:
            raise InputError(
                f"{path} is not an ASCII grid: {shown(line.strip())} is not a name and a number."
            ) from None
    return header, ""


def open_asc(path: Path) -> Raster:
    with open_text(path, _LARGEST_FILE) as lines:
        header, _ = _header(path, lines)

    def figure(*names: str) -> float:
        found = next((header[name] for name in names if name in header), math.nan)
        if not math.isfinite(found):
            raise InputError(
                f"{path} lacks a number for {names[0]}, which an ASCII grid must have."
            )
        return found

    rows, columns = int(figure("nrows")), int(figure("ncols"))
    dx, dy = figure("cellsize", "dx"), figure("cellsize", "dy")
    if min(dx, dy) <= 0:
        raise InputError(f"{path}: cellsize must be more than 0, not {min(dx, dy):g}.")
    west = figure("xllcorner", "xllcenter") + dx / 2 * ("xllcorner" in header)
    south = figure("yllcorner", "yllcenter") + dy / 2 * ("yllcorner" in header)
    affine = Affine(dx, 0.0, west, 0.0, -dy, south + dy * (rows - 1))

    def read(out: Heights) -> Values:
        _read_numbers(path, out.ravel())
        copy_heights(out, out, header.get("nodata_value"))
        return Values()

    raster = Raster(str(path), (rows, columns), read, affine)
    if beside := [p for p in map(path.with_suffix, (".prj", ".PRJ")) if p.is_file()][:1]:
        return placed_by(raster, read_text(beside[0], 2**16), beside[0])
    if dx < _FINEST_METRES and abs(west) <= 360 and abs(south) <= 90:
        guess = f"took the cells of {path} for degrees. If they are metres, give --spacing."
        return Raster(raster.name, raster.shape, read, affine, Degrees(), guesses=(guess,))
    return raster


def _read_numbers(path: Path, numbers: Heights) -> None:
    """A row may run over several lines, and a decimal mark may be a comma."""
    count, done = len(numbers), 0
    with open_text(path, _LARGEST_FILE) as lines:
        lines = chain([_header(path, lines)[1]], lines)
        while text := "".join(islice(lines, 64)):
            words = text.replace(",", ".").replace("\x1a", "").split()
            if done + len(words) > count:
                raise InputError(f"{path} has more than the {count:,} heights of its header.")
            try:
                with np.errstate(over="ignore"):
                    numbers[done : done + len(words)] = np.array(words, float)
            except ValueError as error:
                word = str(error).rpartition(": ")[2][:40]
                raise InputError(f"{path} has {word} among its heights, not a number.") from None
            done += len(words)
    if done < count:
        raise InputError(f"{path} is cut off: it has {done:,} of its {count:,} heights.")
