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
