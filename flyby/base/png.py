"""PNG pictures with text."""

import struct
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo, putchunk

from flyby.base.files import replacing

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB, _AVERAGE = 2, 3  # a colour type, and a filter


def save_png(path: Path, picture: NDArray[np.uint8], texts: Mapping[str, str]) -> None:
    """`picture` is (height, width, 3), top row first."""
    from isal import isal_zlib

    # Pillow tries every filter on every row, and takes six times as long for no smaller a file.
    height, width, _ = picture.shape
    rows = np.zeros((height + 1, 3 * width + 3), np.uint8)
    rows[1:, 3:] = picture.reshape(height, -1)
    left, above = rows[1:, :-3], rows[:-1, 3:]
    filtered = np.full((height, 1 + 3 * width), _AVERAGE, np.uint8)
    np.subtract(rows[1:, 3:], (left & above) + ((left ^ above) >> 1), out=filtered[:, 1:])
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(_SIGNATURE)
        putchunk(file, b"IHDR", struct.pack(">2I5B", width, height, 8, _RGB, 0, 0, 0))
        for name, data, *_ in _info(texts).chunks:
            putchunk(file, name, data)
        putchunk(file, b"IDAT", isal_zlib.compress(filtered.data, 2))
        putchunk(file, b"IEND")


def write_png(file: Path | IO[bytes], image: Image.Image, texts: Mapping[str, str]) -> None:
    # Packing only runs takes about half the time, and a shaded landscape comes out no larger.
    image.save(file, "PNG", pnginfo=_info(texts), compress_level=1, compress_type=zlib.Z_RLE)


def _info(texts: Mapping[str, str]) -> PngInfo:
    info = PngInfo()
    for keyword, text in {"Software": "flyby", **texts}.items():
        info.add_text(keyword, text)
    return info


def png_text(path: Path) -> dict[str, str] | None:
    """The text in front of a PNG's pixels, which are not read. None if the file is no PNG."""
    with suppress(OSError, ValueError, SyntaxError):
        if path.is_file():  # opening a pipe would wait for ever
            with PngImageFile(path) as image:
                return {str(key): v for key, v in image.info.items() if isinstance(v, str)}
    return None
