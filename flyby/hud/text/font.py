"""The HUD's typefaces, which lie in hud/typeface/ with their licences: Inter, and UPCOM's."""

from contextlib import suppress
from functools import cache, lru_cache
from importlib import resources
from io import BytesIO
from typing import BinaryIO

from PIL import ImageFont

from flyby.base.console import notice
from flyby.sound.words import SYMBOLS

LETTERS, UPCOM = "Inter-Medium.otf", "upcom.ttf"
# In UPCOM's typeface each symbol is a private letter, in a square as wide as the font is high.
SYMBOL_LETTERS = {symbol: chr(0xE000 + index) for index, symbol in enumerate(SYMBOLS)}


@lru_cache(maxsize=32)
def font(size: float, typeface: str = LETTERS) -> ImageFont.FreeTypeFont:
    # This layout keeps letters on whole pixels, so small spaces stay even, and every Pillow has it.
    return ImageFont.truetype(_own(typeface), size, layout_engine=ImageFont.Layout.BASIC)


def font_for(text: str, size: float) -> ImageFont.FreeTypeFont:
    """Inter or, for a name in a script that it lacks, a typeface of the machine's that has it."""
    # Inter has all of Latin-1, and most text ends here without any typeface being searched.
    path = _fallback(text) if max(text, default=" ") > "\xff" else None
    return _installed(path, size) if path else font(size)


def _own(typeface: str) -> BytesIO:
    return BytesIO((resources.files("flyby.hud") / "typeface" / typeface).read_bytes())


@lru_cache(maxsize=32)
def _installed(path: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)  # with the layout that joins letters, if Pillow has it


def _letters_in(file: BinaryIO) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    return frozenset(TTFont(file, fontNumber=0, lazy=True).getBestCmap() or ())


@cache
def _own_letters() -> frozenset[int]:
    return _letters_in(_own(LETTERS))


@lru_cache(maxsize=256)
def _fallback(text: str) -> str | None:
    """The typeface that has the most of its letters, if that is not Inter."""
    letters = {ord(letter) for letter in text if letter.isprintable()}
    best, missing = None, len(letters - _own_letters())
    for path in _installed_paths() if missing else ():
        with suppress(Exception), open(path, "rb") as file:  # noqa: PTH123  # any may be damaged
            if (lacks := len(letters - _letters_in(file))) < missing:
                _installed(path, 17)  # one that has only bitmaps refuses most sizes
                best, missing = path, lacks
        if not missing:
            break
    if missing:
        notice(f"no typeface here has every letter of {text[:60]!r}. Install one, such as Noto.")
    return best


@cache
def _installed_paths() -> list[str]:
    """Plain sans-serif ones first."""

    def rank(path: str) -> tuple[bool, bool, int, str]:
        name = path.lower()
        styled = any(word in name for word in ("bold", "italic", "oblique", "mono", "serif"))
        return styled, "sans" not in name, len(name), name

    with suppress(Exception):  # the system may have no way to list them
        from find_system_fonts_filename import get_system_fonts_filename

        return sorted(get_system_fonts_filename(), key=rank)
    return []
