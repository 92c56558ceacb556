"""A photograph or a map that is draped over the ground."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageOps

from flyby.base.errors import InputError
from flyby.ground.grid import Floats, Ints
from flyby.ground.heightmap.earth import Frame
from flyby.ground.heightmap.lakes import Bytes
from flyby.ground.heightmap.layer import grids, levels_for
from flyby.ground.heightmap.mosaic import placing_of, shifted
from flyby.ground.heightmap.raster import Affine, Raster, Values, unreadable
from flyby.ground.heightmap.readers import geotiff
from flyby.ground.heightmap.readers.files import first_bytes
from flyby.ground.heightmap.readers.pictures import PICTURE_FAULTS

MOST_PIXELS = 150_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TGA")


class Image(NamedTuple):
    """Laid out as a Layer is."""

    pixels: Bytes  # (all levels' pixels, 4): sRGB and opacity
    levels: Ints
    box: Floats
    terms: Floats
    slopes: Floats
    spacing: float


def read_image(
    path: Path, ground: Raster, frame: Frame | None, origin: tuple[float, float] | None
) -> tuple[Image, tuple[Path, ...]]:
    """By its own georeference, or else stretched over `ground`. Also the files that placed it.

    `origin` is for a ground in a site's own coordinates.
    """
    start = first_bytes(path)
    driver = {b"II": "GTiff", b"MM": "GTiff", b"\x89P": "PNG", b"\xff\xd8": "JPEG"}.get(start[:2])
    raster = None
    if driver == "GTiff" or (driver and geotiff.world_file(path)):
        with geotiff.opened(path, driver) as dataset:
            _check_size(path, *dataset.shape)
            raster = Raster(str(path), dataset.shape, lambda _: Values())
            raster, picture = geotiff.placed(raster, dataset, path), _from_gdal(dataset)
    else:
        picture = _from_pillow(path)
    columns, rows = picture.size
    if raster and raster.affine and frame:
        own = replace(raster, projection=raster.projection or ground.projection)
    elif raster and raster.affine and origin:
        own = shifted(raster, origin)
    else:
        own = _stretched(ground, rows, columns)
    placing, under = placing_of(own, frame), placing_of(ground, frame)
    if (abs(placing.box[:2] - under.box[:2]) > placing.box[2:] + under.box[2:]).any():
        raise InputError(f"{path} shows another place than {ground.name}. Give an image of that.")

    levels = levels_for(rows, columns)
    pixels = np.empty((levels[-1, 0] + 1, 4), np.uint8)
    for grid in grids(pixels, levels):
        grid[:] = picture
        picture = picture.reduce(2)
    spacing = float(np.sqrt(placing.spacings.prod()))
    return Image(pixels, levels, *placing, spacing), raster.sidecars if raster else ()


def _stretched(ground: Raster, rows: int, columns: int) -> Raster:
    """Edge to edge, and with its top to the north even if the ground's first row is not."""
    assert ground.affine
    a, b, c, d, e, f = ground.affine
    if e > 0:
        b, c, e, f = -b, c + b * (ground.shape[0] - 1), -e, f + e * (ground.shape[0] - 1)
    wide, tall = ground.shape[1] / columns, ground.shape[0] / rows
    east, north = Affine(a, b, c, d, e, f).forward((wide - 1) / 2, (tall - 1) / 2)
    affine = Affine(a * wide, b * tall, east, d * wide, e * tall, north)
    return replace(ground, name="the image", shape=(rows, columns), affine=affine)


def _check_size(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MOST_PIXELS:
        raise InputError(f"{path} has more than {MOST_PIXELS:,} pixels. Make it smaller.")


def _from_pillow(path: Path) -> PIL.Image.Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(path, formats=_FORMATS) as image,
        ):
            _check_size(path, *image.size)
            upright = PIL.ImageOps.exif_transpose(image)
            if upright.mode == "I;16":
                upright = PIL.Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            return upright.convert("RGBA")
    except PIL.Image.DecompressionBombError:
        _check_size(path, MOST_PIXELS, 2)
        raise
    except PIL.UnidentifiedImageError:
        raise InputError(f"{path} is no picture: give a TIFF, {', '.join(_FORMATS)}.") from None
    except InputError:
        raise
    except PICTURE_FAULTS as error:
        raise unreadable(path, error) from None


def _from_gdal(dataset: Any) -> PIL.Image.Image:
    """More than 8 bits, as a satellite records, are stretched to fit."""
    if dataset.colorinterp[0].name == "palette":
        table = np.array(list(dataset.colormap(1).values()), np.uint8)
        colours = list(np.moveaxis(table[dataset.read(1)][..., :3], -1, 0))
    else:
        colours = list(dataset.read([1, 2, 3] if dataset.count > 2 else [1, 1, 1]))
    opacity = dataset.dataset_mask()
    if colours[0].dtype != np.uint8:
        some = np.stack([colour[::7, ::7] for colour in colours])[:, opacity[::7, ::7] > 0]
        white = max(float(np.nanquantile(some, 0.995)) if some.size else 1.0, 1e-9)
        shares = (np.nan_to_num(colour / np.float32(white)).clip(0, 1) for colour in colours)
        colours = [(255 * share**0.7).astype(np.uint8) for share in shares]
    return PIL.Image.fromarray(np.dstack([*colours, opacity.astype(np.uint8)]))
