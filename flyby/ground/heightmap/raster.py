"""A grid of samples in a file or in memory, and where it says that it lies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.ground.exported import TileDescription
from flyby.ground.grid import Floats, Heights

MOST_SAMPLES = 300_000_000  # in all of one ground's files: a square of 17,320
ARRAY = "the array"  # the name of a raster that is in no file
_VOIDS = (-9999.0, 32767.0, 65535.0)  # and whatever is lower than this, or absurdly high:
_LOWEST, _HIGHEST = -32766.0, 1e7


class Projection(Protocol):
    """Between a file's own coordinates and degrees. Equal ones compare equal."""

    def to_degrees(self, east: Floats, north: Floats) -> tuple[Floats, Floats]:
        """Latitude and longitude."""

    def from_degrees(self, latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]: ...


class Affine(NamedTuple):
    """Takes the centre of the sample in a column and a row to east and north."""

    east_by_column: float
    east_by_row: float
    east: float
    north_by_column: float
    north_by_row: float
    north: float

    def forward(self, column: Any, row: Any) -> tuple[Any, Any]:
        a, b, c, d, e, f = self
        return a * column + b * row + c, d * column + e * row + f

    def backward(self, east: Any, north: Any) -> tuple[Any, Any]:
        a, b, c, d, e, f = self
        east, north, area = east - c, north - f, a * e - b * d
        return (e * east - b * north) / area, (a * north - d * east) / area

    def moved(self, column: float, row: float) -> "Affine":
        """For a grid whose first sample is that one of this grid."""
        east, north = self.forward(column, row)
        return self._replace(east=east, north=north)


class Values(NamedTuple):
    """What the numbers that were read stand for."""

    white: float = 0.0  # a picture's full scale, or 0 for heights
    step: float = 0.0  # between the values that the file can hold, or 0 for any
    unit: float = 0.0  # metres to one of them, if the file says; negative if it only suggests


@dataclass(frozen=True)
class Raster:
    """Without a `projection`, `affine` gives metres. Without that, row 0 is north."""

    name: str
    shape: tuple[int, int]
    read: Callable[[Heights], Values]  # fills an array of that shape, with NaN for voids
    affine: Affine | None = None
    projection: Projection | None = None
    tile: TileDescription | None = None  # if flyby exported it
    sidecars: tuple[Path, ...] = ()  # other files that said something of it
    guesses: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        rows, columns = self.shape
        check_size(f"{self.name} has", rows, columns)
        if min(rows, columns) < 2:
            raise InputError(
                f"{self.name} has {columns} by {rows} samples, and ground needs 2 by 2 at least."
            )
        if (a := self.affine) and not (np.isfinite(a).all() and a[0] * a[4] != a[1] * a[3]):
            raise InputError(f"{self.name} gives its samples no sound spacing. Export it again.")


def check_size(what: str, rows: int, columns: int) -> None:
    if rows * columns > MOST_SAMPLES:
        raise InputError(
            f"{what} {columns:,} by {rows:,} samples, and the limit is {MOST_SAMPLES:,} in all."
            " Crop it or thin it, as with gdal_translate -outsize."
        )


def bands(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows that are worked on one at a time, so that no copy of the whole is made."""
    count = max(2**18 // columns, 1)
    return (slice(first, min(first + count, rows)) for first in range(0, rows, count))


def copy_heights(source: NDArray[Any], out: Heights, nodata: float | None = None) -> None:
    """Voids become NaN, whether they are declared or only customary."""
    for band in bands(*out.shape):
        given, part = source[band], out[band]
        with np.errstate(over="ignore", invalid="ignore"):
            part[:] = np.ma.getdata(given)
            if nodata is not None:
                part[given == nodata] = np.nan
        if np.ma.is_masked(given):
            part[np.ma.getmaskarray(given)] = np.nan
        if not (part.min() > _VOIDS[0] and part.max() < _VOIDS[1]):
            part[np.isin(part, _VOIDS) | ~((part > _LOWEST) & (part < _HIGHEST))] = np.nan


def unreadable(name: object, error: BaseException | str) -> InputError:
    cause = " ".join(str(getattr(error, "strerror", None) or error).split())[:160].rstrip(".")
    return InputError(f"cannot read {name}: {cause}. It may be cut off or damaged: fetch it again.")
