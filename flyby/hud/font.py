"""The HUD's typeface: Inter, which lies beside this file with its licence."""

from functools import lru_cache
from importlib import resources
from io import BytesIO

from PIL import ImageFont


@lru_cache(maxsize=16)
def font(size: float) -> ImageFont.FreeTypeFont:
    file = resources.files("flyby.hud") / "typeface" / "Inter-Medium.otf"
    # This layout keeps letters on whole pixels, so small spaces stay even, and every Pillow has it.
    return ImageFont.truetype(
        BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )
