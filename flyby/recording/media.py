"""Tells the pictures and videos that may be given in place of a recording or a screenshot."""

import mimetypes
import warnings
from contextlib import suppress
from pathlib import Path

from PIL import Image

PNG = "a PNG picture"


def media_kind(path: Path) -> str | None:
    """Such as "a JPEG picture", by its content, or "a video", by its name."""
    with suppress(OSError, ValueError, Image.DecompressionBombError):
        if not path.is_file():  # opening a pipe would wait for ever
            return None
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=["PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP"]) as image,
        ):
            return f"a {image.format} picture"
    return "a video" if (mimetypes.guess_type(path)[0] or "").startswith("video/") else None
