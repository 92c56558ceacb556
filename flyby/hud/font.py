"""The HUD's typefaces, which lie beside this file with their licences: Inter, and UPCOM's."""

from functools import lru_cache
from importlib import resources
from io import BytesIO

from PIL import ImageFont

from flyby.sound.words import SYMBOLS

LETTERS, UPCOM = "Inter-Medium.otf", "upcom.ttf"
# In UPCOM's typeface each symbol is a private letter, in a square as wide as the font is high.
SYMBOL_LETTERS = {symbol: chr(0xE000 + index) for index, symbol in enumerate(SYMBOLS)}


@lru_cache(maxsize=32)
def font(size: float, typeface: str = LETTERS) -> ImageFont.FreeTypeFont:
    file = resources.files("flyby.hud") / "typeface" / typeface
    # This layout keeps letters on whole pixels, so small spaces stay even, and every Pillow has it.
    return ImageFont.truetype(
        BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )
