"""PNG pictures with text."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from flyby.base.files import replacing


def save_png(path: Path, picture: NDArray[np.uint8], texts: Mapping[str, str]) -> None:
    """`picture` is (height, width, 3), top row first."""
    with replacing(path) as scratch:
        write_png(scratch, Image.fromarray(picture), texts)


def write_png(file: Path | IO[bytes], image: Image.Image, texts: Mapping[str, str]) -> None:
    info = PngInfo()
    for keyword, text in {"Software": "flyby", **texts}.items():
        info.add_text(keyword, text)
    # Packing only runs takes about half the time, and a shaded landscape comes out no larger.
    image.save(file, "PNG", pnginfo=info, compress_level=1, compress_type=zlib.Z_RLE)


def png_text(path: Path) -> dict[str, str] | None:
    """The text in front of a PNG's pixels, which are not read. None if the file is no PNG."""
    with suppress(OSError, ValueError, SyntaxError):
        if path.is_file():  # opening a pipe would wait for ever
            with PngImageFile(path) as image:
                return {str(key): v for key, v in image.info.items() if isinstance(v, str)}
    return None
