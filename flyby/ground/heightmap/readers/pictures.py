"""PNG and EXR."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.PngImagePlugin import PngImageFile

from flyby.base.errors import InputError
from flyby.ground.grid import Heights
from flyby.ground.heightmap.earth import WebMercator
from flyby.ground.heightmap.raster import Affine, Raster, Values, copy_heights, unreadable
from flyby.ground.heightmap.readers import geotiff
from flyby.ground.heightmap.readers.colours import decode

PICTURE_FAULTS = (OSError, ValueError, SyntaxError, EOFError)
_TILE_NAME = re.compile(r"(?<!\d)(\d\d?)[-_/](\d+)[-_/](\d+)(@\dx)?( \(\d+\))?\.\w+$")
_PLAIN_MODES = ("L", "LA", "I;16", "RGB", "RGBA")


def open_png(path: Path) -> Raster:
    # Not by Image.open, whose limit on size is lower than flyby's.
    try:
        with PngImageFile(path) as image:
            columns, rows = image.size
            deep = image.mode != "I;16" and ";16" in str(image.tile[0][3])
            coloured = image.mode in ("RGB", "RGBA", "P")
    except (*PICTURE_FAULTS, IndexError) as error:
        raise unreadable(path, error) from None
    if deep or geotiff.world_file(path):  # Pillow would keep 8 bits of 16 in colour
        return geotiff.open_geotiff(path, "PNG")

    def read(out: Heights) -> Values:
        try:
            with PngImageFile(path) as image:
                image.load()

                def pixels(band: slice) -> NDArray[Any]:
                    size = columns, band.stop - band.start
                    part = image.transform(size, 1, (0, band.start, columns, band.stop))  # type: ignore[arg-type]
                    part = part if part.mode in _PLAIN_MODES else part.convert("RGBA")
                    return np.atleast_3d(np.asarray(part))

                return decode(str(path), pixels, out, web_tile=affine is not None)
        except InputError:
            raise
        except PICTURE_FAULTS as error:
            raise unreadable(path, error) from None

    affine = _web_tile(path, columns) if rows == columns and coloured else None
    return Raster(str(path), (rows, columns), read, affine, WebMercator() if affine else None)


def _web_tile(path: Path, side: int) -> Affine | None:
    """A map tile's zoom, column and row end its path: 11/385/803.png, or 11_385_803.png."""
    if side in (256, 512) and (name := _TILE_NAME.search(path.absolute().as_posix())):
        zoom, column, row = map(int, name.groups()[:3])
        if zoom <= 24 and max(column, row) < 2**zoom:
            step = 1.0 / (side << zoom)
            corner = Affine(step, 0.0, column / 2**zoom, 0.0, -step, -row / 2**zoom)
            return corner.moved(0.5, 0.5)
    return None


@contextmanager
def _hushed() -> Iterator[None]:
    """OpenEXR's C code prints each fault, several times over, before it raises."""
    with redirect_stdout(StringIO()), ExitStack() as undo, Path(os.devnull).open("wb") as nowhere:
        for stream in (1, 2):
            with suppress(OSError):  # it may be closed
                undo.callback(os.close, kept := os.dup(stream))
                undo.callback(os.dup2, kept, stream)
                os.dup2(nowhere.fileno(), stream)
        yield


def open_exr(path: Path) -> Raster:
    import OpenEXR

    try:
        with _hushed(), OpenEXR.File(str(path), header_only=True) as file:
            first, last = file.header()["dataWindow"]
    except (*PICTURE_FAULTS, RuntimeError, KeyError) as error:
        raise unreadable(path, error) from None
    columns, rows = (int(end) - int(start) + 1 for start, end in zip(first, last, strict=True))

    def read(out: Heights) -> Values:
        try:
            with _hushed(), OpenEXR.File(str(path), separate_channels=True) as file:
                channels = {name: channel.pixels for name, channel in file.channels().items()}
        except (*PICTURE_FAULTS, RuntimeError) as error:
            raise unreadable(path, "its data is not a sound EXR") from error
        red, green = channels.get("R", 0.0), channels.get("G")
        if green is not None and green.any() and not np.allclose(red, green, 0.01, 1e-4, True):
            raise InputError(f"{path} is a colour picture, not heights.")
        heights = next((channels[n] for n in "YRZ" if n in channels), None)
        heights = next(iter(channels.values())) if heights is None else heights
        if heights.shape != out.shape:
            raise unreadable(path, "its heights do not fill it")
        copy_heights(heights, out)
        return Values()

    return Raster(str(path), (rows, columns), read)
