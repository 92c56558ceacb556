"""Tells the pictures and videos that may be given in place of a recording or a screenshot."""

import mimetypes
import warnings
from contextlib import suppress
from pathlib import Path

from PIL import Image

KEYWORD = "flyby"  # of the text in which a screenshot holds its view


def holds_view(path: Path) -> bool:
    with (
        suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError),
        warnings.catch_warnings(action="ignore"),
        Image.open(path, formats=["PNG"]) as image,
    ):
        # Editors move the text behind the pixels. Greys are heights, and may be very many.
        if KEYWORD not in image.info and image.mode not in ("L", "I", "I;16"):
            image.load()
        return KEYWORD in image.info
    return False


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
