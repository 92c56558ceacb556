"""The HUD's typeface: Inter, which lies beside this file with its licence."""

from functools import lru_cache
from importlib import resources
from io import BytesIO

from PIL import ImageFont


@lru_cache(maxsize=16)
def font(size: float) -> ImageFont.FreeTypeFont:
    file = resources.files("flyby.hud") / "typeface" / "Inter-Medium.otf"
    return ImageFont.truetype(BytesIO(file.read_bytes()), size)
