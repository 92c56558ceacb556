"""The HUD's typeface: the one that Pillow carries, so that none need be installed."""

import unicodedata
from functools import lru_cache

from PIL import ImageFont


@lru_cache(maxsize=16)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def legible(text: str) -> str:
    """The typeface has few letters beyond ASCII, so accents are dropped rather than boxed."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def wrap(text: str, size: float, width: float) -> list[str]:
    """Lines that fit a width in pixels, broken at spaces."""
    face, lines = font(max(round(size), 1)), list[str]()
    for word in text.split(" "):
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
