"""Joins rasters that lie on one grid, and lays each grid out in the ground's frame of metres."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial

from flyby.base.errors import InputError
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.earth import Frame
from flyby.ground.heightmap.raster import MOST_SAMPLES, Affine, Raster, Values, check_size

_DEGREE = 5  # of the polynomials that stand in for a projection
_MOST_GRIDS = 64


class Placing(NamedTuple):
    """From metres in the frame to a raster's column and row."""

    box: Floats  # the middle east and north of a box round the raster, and half of each side
    terms: Floats  # [column or row, power of east, power of north], with the box from -1 to 1
    slopes: Floats  # [column or row, east or north]: for each metre, in the middle

    @property
    def spacings(self) -> Floats:
        """Metres from one column to the next, and from one row to the next."""
        spacings: Floats = np.linalg.norm(np.linalg.inv(self.slopes), axis=0)
        return spacings


def joined(rasters: list[Raster]) -> list[Raster]:
    """One raster for each grid."""
    if len(rasters) == 1:
        return rasters
    for raster in rasters:
        if raster.affine is None:
            raise InputError(
                f"{raster.name} does not say where it lies, so it cannot be joined to other files."
                " Give it alone."
            )
        if bool(raster.projection) != bool(rasters[0].projection):
            raise InputError(
                f"only one of {rasters[0].name} and {raster.name} says where on Earth it lies, so"
                " they cannot be joined."
            )
    grids: list[list[Raster]] = []
    for raster in rasters:
        if grid := next((grid for grid in grids if _corner(grid[0], raster)), None):
            grid.append(raster)
        elif len(grids) < _MOST_GRIDS:
            grids.append([raster])
        else:
            raise InputError(f"the files lie on more than {_MOST_GRIDS} grids. Merge them first.")
    wholes = [_mosaic(grid) if len(grid) > 1 else grid[0] for grid in grids]
    if (count := sum(r.shape[0] * r.shape[1] for r in wholes)) > MOST_SAMPLES:
        raise InputError(f"the files have {count:,} samples, and the limit is {MOST_SAMPLES:,}.")
    return wholes


def _round_the_world(raster: Raster) -> float:
    """How far east 360 degrees are, if the raster's coordinates run on past the date line."""
    if not raster.projection:
        return 0.0
    east, _ = raster.projection.from_degrees(np.zeros(2), np.array([0.0, 360.0]))
    return float(np.nan_to_num(east[1] - east[0]).round(3))


def _corner(first: Raster, raster: Raster) -> tuple[int, int] | None:
    """The row and column of `first`'s grid at which a raster starts, if it lies on that grid."""
    assert first.affine
    assert raster.affine
    if raster.projection != first.projection:
        return None
    rows, columns = np.array([0, 0, raster.shape[0]]), np.array([0, raster.shape[1], 0])
    east, north = raster.affine.forward(columns, rows)
    if lap := _round_the_world(raster):
        east = east - lap * round((east[0] - first.affine.east) / lap)
    starts = np.array(first.affine.backward(east, north)) - (columns, rows)
    column, row = np.rint(starts[:, 0]).astype(int).tolist()
    return (row, column) if abs(starts - [[column], [row]]).max() < 0.02 else None


def _mosaic(parts: list[Raster]) -> Raster:
    first = parts[0]
    assert first.affine
    starts = np.array([_corner(first, part) for part in parts])
    top, left = starts.min(axis=0).tolist()
    starts -= (top, left)
    rows, columns = (starts + [part.shape for part in parts]).max(axis=0).tolist()
    check_size(f"{first.name} and the other files span", rows, columns)

    def read(out: Heights) -> Values:
        out[:], kinds = np.nan, []
        for part, (row, column) in zip(parts, starts.tolist(), strict=True):
            heights = np.empty(part.shape, np.float32)
            values = part.read(heights)
            if values.unit:  # they may differ in it
                heights *= abs(values.unit)
            kinds.append(values)
            place = out[row : row + part.shape[0], column : column + part.shape[1]]
            np.copyto(place, heights, where=~np.isnan(heights))
        if len({kind.white for kind in kinds}) > 1:
            raise InputError(f"{first.name} and the other files hold different kinds of heights.")
        step = min(kind.step * (abs(kind.unit) or 1.0) for kind in kinds)
        return Values(kinds[0].white, step, float(any(kind.unit for kind in kinds)))

    name, affine = f"{first.name} and {len(parts) - 1} more", first.affine.moved(left, top)
    return replace(first, name=name, shape=(rows, columns), read=read, affine=affine)


def _outline(raster: Raster) -> tuple[Floats, Floats]:
    """Some samples from all over it, in its own coordinates."""
    assert raster.affine
    rows, columns = (np.linspace(0, side - 1, 9) for side in raster.shape)
    return raster.affine.forward(*np.meshgrid(columns, rows))


def frame_of(raster: Raster) -> Frame | None:
    """About the raster's middle."""
    if not raster.projection:
        return None
    latitude, longitude = (at[4, 4] for at in raster.projection.to_degrees(*_outline(raster)))
    if not abs(latitude) <= 90:
        raise _off_the_earth(raster)
    return Frame(round(float(latitude), 9), round(float(longitude), 9))


def _off_the_earth(raster: Raster) -> InputError:
    return InputError(
        f"{raster.name} spans too much of the globe to lie flat, or its georeference is wrong."
        " Crop it, or give --spacing to fly it as a plain grid."
    )


def placing_of(raster: Raster, frame: Frame | None) -> Placing:
    """Projections are slow and cannot run in a kernel, but they are very smooth."""
    affine, projection = raster.affine, raster.projection
    assert affine
    with np.errstate(all="ignore"):
        places = _outline(raster)
        if frame and projection:
            places = frame.from_degrees(*projection.to_degrees(*places))
        low, high = np.min(places, axis=(1, 2)), np.max(places, axis=(1, 2))
        middle, half = (low + high) / 2, 0.52 * (high - low)
        nodes = np.cos(np.linspace(0.0, np.pi, 2 * _DEGREE + 3))
        u, v = (each.ravel() for each in np.meshgrid(nodes, nodes))
        places = middle[0] + half[0] * u, middle[1] + half[1] * v
        if frame and projection:
            east, north = projection.from_degrees(*frame.to_degrees(*places))
            if lap := _round_the_world(raster):
                east = east - lap * np.round((east[len(u) // 2] - _outline(raster)[0][4, 4]) / lap)
            places = east, north
        samples = np.stack(affine.backward(*places), axis=1)
    if not np.isfinite(samples).all():
        raise _off_the_earth(raster)
    degree = _DEGREE if frame and projection else 1
    powers = polynomial.polyvander2d(u, v, (degree, degree))
    terms = np.linalg.lstsq(powers, samples)[0].round(9)
    if abs(powers @ terms - samples).max() > 0.5:
        raise _off_the_earth(raster)
    terms = np.ascontiguousarray(terms.T.reshape(2, degree + 1, degree + 1))
    slopes = np.stack([terms[:, 1, 0] / half[0], terms[:, 0, 1] / half[1]], axis=1)
    return Placing(np.concatenate([middle, half]), terms, slopes)


def plain(raster: Raster, spacing: float) -> Raster:
    """As a grid of square samples that lies nowhere, with its bottom left sample at (0, 0)."""
    south_up = raster.affine is not None and raster.affine.north_by_row > 0
    affine = Affine(spacing, 0.0, 0.0, 0.0, spacing, 0.0)
    if not south_up:
        affine = affine._replace(north_by_row=-spacing, north=spacing * (raster.shape[0] - 1))
    return replace(raster, affine=affine, projection=None)


def origin_of(rasters: list[Raster]) -> tuple[float, float]:
    """The bottom left of rasters that are in metres, but lie nowhere on Earth."""
    east, north = np.min([_outline(raster) for raster in rasters], axis=(0, 2, 3)).tolist()
    return east, north


def shifted(raster: Raster, origin: tuple[float, float]) -> Raster:
    assert raster.affine
    east, north = raster.affine.east - origin[0], raster.affine.north - origin[1]
    return replace(raster, affine=raster.affine._replace(east=east, north=north), projection=None)
