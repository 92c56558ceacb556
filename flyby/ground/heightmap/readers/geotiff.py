"""TIFF, and any projection: all that needs rasterio."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from flyby.base.errors import InputError, MachineError
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.earth import Degrees
from flyby.ground.heightmap.options import FOOT
from flyby.ground.heightmap.raster import Affine, Raster, Values, bands, copy_heights, unreadable
from flyby.ground.heightmap.readers.colours import decode

_CACHE = 128 * 2**20  # bytes that GDAL may keep: a row of tiles. It would take a twentieth of all.


def _rasterio(path: Path) -> Any:
    # Another program's PROJ data would be of the wrong version, and rasterio brings its own.
    hidden = {
        name: os.environ.pop(name) for name in ("PROJ_LIB", "PROJ_DATA") if name in os.environ
    }
    try:
        import rasterio
    except ImportError:
        raise MachineError(
            f"{path} needs rasterio. Install it with: python -m pip install rasterio"
        ) from None
    finally:
        os.environ.update(hidden)
    return rasterio


@contextmanager
def opened(path: Path, driver: str) -> Iterator[Any]:
    """Only as `driver`: some of GDAL's formats lead on to other files, or to the network."""
    rasterio = _rasterio(path)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            rasterio.Env(GDAL_CACHEMAX=_CACHE, GDAL_PAM_ENABLED="NO", GDAL_NUM_THREADS="ALL_CPUS"),
            rasterio.open(path.absolute(), driver=driver) as dataset,
        ):
            yield dataset
    except (rasterio.errors.RasterioError, rasterio.errors.CRSError, UnicodeError) as error:
        raise unreadable(path, "its data is not a sound " + driver.lstrip("G").upper()) from error


@dataclass(frozen=True)
class Projected:
    crs: Any

    def to_degrees(self, east: Floats, north: Floats) -> tuple[Floats, Floats]:
        longitude, latitude = _transform(self.crs, "EPSG:4326", east, north)
        return latitude, longitude

    def from_degrees(self, latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]:
        return _transform("EPSG:4326", self.crs, longitude, latitude)


def _transform(source: Any, target: Any, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """NaN where there is no answer."""
    from rasterio import Env, warp

    try:
        with Env():
            found = np.array(warp.transform(source, target, xs.ravel(), ys.ravel()))
    except Exception:  # GDAL's errors have no public class
        found = np.full((2, xs.size), np.nan)
    return found[0].reshape(xs.shape), found[1].reshape(xs.shape)


def world_file(path: Path) -> Path | None:
    """Six lines beside a picture, which place it."""
    s = path.suffix or ".tif"
    names = (path.with_suffix(end) for end in (f".{s[1]}{s[-1]}w", f"{s}w", ".wld"))
    return next((name for name in names if name.is_file()), None)


def placed(raster: Raster, dataset: Any, path: Path) -> Raster:
    """With the georeference of a dataset, if it has one."""
    if dataset.transform.is_identity:
        return raster
    beside = tuple(filter(None, [world_file(path)]))
    raster = replace(raster, affine=Affine(*dataset.transform[:6]).moved(0.5, 0.5), sidecars=beside)
    if dataset.crs:
        return _projected(raster, dataset.crs)
    if (prj := path.with_suffix(".prj")).is_file():
        return placed_by(raster, prj.read_text(errors="replace"), prj)
    a = raster.affine
    if a and abs(a.east_by_column) < 0.02 and abs(a.east) <= 360 and abs(a.north) <= 90:
        guess = f"took the cells of {path} for degrees. If they are metres, give --spacing."
        return replace(raster, projection=Degrees(), guesses=(guess,))
    return raster


def placed_by(raster: Raster, text: str, path: Path) -> Raster:
    """With the projection in a .prj file's text."""
    rasterio = _rasterio(path)
    try:
        with rasterio.Env():
            crs = rasterio.CRS.from_wkt(text.strip(), morph_from_esri_dialect=True)
    except rasterio.errors.CRSError:
        raise InputError(
            f"{path} names no projection that is known. Mend it, or delete it."
        ) from None
    return _projected(replace(raster, sidecars=(*raster.sidecars, path)), crs)


def _projected(raster: Raster, crs: Any) -> Raster:
    assert raster.affine
    if crs.is_geographic and crs.to_dict().get("datum") in ("WGS84", "NAD83"):
        return replace(raster, projection=Degrees())
    unit, read = crs.units_factor[1] if crs.is_projected else 1.0, raster.read
    if abs(unit - FOOT) < 1e-3:

        def in_feet(out: Heights) -> Values:
            values = read(out)
            return values._replace(unit=values.unit or -unit)

        raster = replace(raster, read=in_feet)
    middle = raster.affine.forward(np.array([raster.shape[1] / 2]), np.array([raster.shape[0] / 2]))  # type: ignore[union-attr]
    if np.isfinite(Projected(crs).to_degrees(*middle)).all():
        return replace(raster, projection=Projected(crs))
    # A site's own grid, or another planet.
    affine = None if crs.is_geographic else Affine(*(unit * n for n in raster.affine or ()))
    return replace(raster, affine=affine)


def _unit(dataset: Any) -> float:
    """Of the heights, in metres, or 0 if the file does not say."""
    upright = dataset.crs.to_dict().get("vunits") if dataset.crs else None
    word = str(dataset.units[0] or upright or "").lower()
    if any(name in word for name in ("ft", "foot", "feet")):
        return FOOT
    return {"m": 1.0, "me": 1.0, "cm": 0.01, "ce": 0.01, "dm": 0.1, "km": 1000.0}.get(word[:2], 0.0)


def open_geotiff(path: Path, driver: str = "GTiff") -> Raster:
    def read(out: Heights) -> Values:
        with opened(path, driver) as data:
            kind, (rows, columns) = np.dtype(data.dtypes[0]), out.shape
            colours = [band.name for band in data.colorinterp]
            picture = kind.kind == "u" and kind.itemsize <= 2
            if kind.kind == "c" or ("green" in colours and not picture):
                raise InputError(f"{path} is a colour picture, or holds no real heights.")
            if colours[0] == "palette" and picture and kind.itemsize == 1:
                table = np.array([data.colormap(1).get(i, (0,) * 4) for i in range(256)], np.uint8)
                return decode(
                    str(path), lambda b: table[data.read(1, window=_window(b, data))], out
                )
            bare = driver == "PNG" or (data.transform.is_identity and data.nodata is None)
            if picture and (bare or "green" in colours or (data.count > 2 and kind.itemsize == 1)):
                used = list(range(1, min(data.count, 4) + 1))
                return decode(
                    str(path),
                    lambda b: np.moveaxis(data.read(used, window=_window(b, data)), 0, -1),
                    out,
                )
            masked = any(flag.name == "per_dataset" for flag in data.mask_flag_enums[0])
            for band in bands(rows, columns // 8 + 1):
                part = data.read(1, window=_window(band, data), masked=masked)
                copy_heights(part, out[band], data.nodata)
            scale, offset = data.scales[0], data.offsets[0]
            if (scale, offset) != (1.0, 0.0):
                out *= scale
                out += offset
            return Values(0.0, abs(scale) * (kind.kind != "f"), _unit(data))

    with opened(path, driver) as dataset:
        return placed(Raster(str(path), dataset.shape, read), dataset, path)


def _window(band: slice, dataset: Any) -> tuple[tuple[int, int], tuple[int, int]]:
    return (band.start, band.stop), (0, dataset.width)
