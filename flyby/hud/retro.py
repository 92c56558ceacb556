"""The 1988 HUD's sheet: whole pixels, finer than the picture's, in that picture's colours."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from flyby.base.constants import RETRO_WIDTH
from flyby.base.size import Size
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet
from flyby.hud.text.font import SYMBOL_LETTERS, UPCOM, font
from flyby.hud.text.lettering import lettered
from flyby.model.frame import Ink, Point, Sprite
from flyby.model.lens import RETRO_RELIEF, RetroScreen

_Colour = tuple[int, int, int]

_FAINTEST = 0.2  # of the inks that show
_POINTS = 3  # to one of the sheet's pixels
_LARGE = 28.0  # points; from this size on, letters are doubled
_BLACK, _DIM = (0x00, 0x00, 0x00), (0x24, 0x24, 0x6D)
_COLOURS = {
    WHITE[:3]: (0x6D, 0xB6, 0xDB),
    QUIET[:3]: (0x6D, 0x6D, 0xDB),
    ACCENT[:3]: (0x00, 0x92, 0xFF),
    ALARM[:3]: (0xFF, 0x6D, 0x00),
}
_FINER = 0.6  # a pixel of the sheet, in those of the picture
_BEVEL = (0x24, 0x49, 0x92)
_RECESS = 19  # pixels: the most height that an instrument takes


class RetroSheet(Sheet):
    """Nothing is translucent: what is faint takes the darkest blue, or is left out."""

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        screen = RetroScreen.within(size)
        self._pixel = math.ceil(_FINER * screen.pixel)
        # In a window narrower than the picture, only the picture's middle shows.
        self._left = max(screen.left, 0)
        self.scale = self._pixel / _POINTS
        self.width = min(size[0], RETRO_WIDTH * screen.pixel) // self._pixel * _POINTS
        # The sheet is the view. The instruments' panel lies below it, down to the `foot`.
        self.height = screen.view_rows * screen.pixel // self._pixel * _POINTS
        self.foot = size[1] // self._pixel * _POINTS
        self.notice_top = MARGIN

    def frame(self, borders: tuple[float, ...]) -> None:
        """The panel, with a recess between each two `borders`, and an edge round the view."""
        width, top, foot = (int(side // _POINTS) for side in (self.width, self.height, self.foot))
        cuts, pixel = tuple(round(x / _POINTS) for x in borders), self._pixel
        for x, y, size, recesses in (
            (0, top, (width, foot - top), cuts),
            (0, 0, (width, 1), ()),
            (0, 0, (1, top), ()),
            (width - 1, 0, (1, top), ()),
        ):
            if min(size) > 0:
                corner = (self._left + x * pixel, y * pixel)
                self._marks.append(Sprite(_metal(size, recesses), size, corner, pixel))

    def text(
        self, text: str, at: Point, size: float, colour: Ink = WHITE, align: float = 0.0
    ) -> None:
        if colour[3] > _FAINTEST:
            pixels, (width, height) = _label(text, size >= _LARGE, _colour_of(colour))
            corner = (at[0] / _POINTS - align * (width - 2) - 1, at[1] / _POINTS - height / 2)
            self._add(pixels, (width, height), corner, text)

    def symbols(self, symbols: Sequence[str], centre: Point, size: float, colour: Ink) -> None:
        side = round(1.3 * size / _POINTS)  # without its margin, for a few more pixels
        image = Image.new("L", (side * len(symbols), side))
        text = "".join(SYMBOL_LETTERS[symbol] for symbol in symbols)
        ImageDraw.Draw(image).text((0, 0), text, 255, font(side, UPCOM))
        corner = (centre[0] / _POINTS - image.width / 2, centre[1] / _POINTS - side / 2)
        self._sprite(np.asarray(image) > 127, corner, ACCENT)

    def ring(self, at: Point, radius: float, colour: Ink = QUIET, width: float = 1.5) -> None:
        """It is flattened, as the land is."""
        wide, tall = round(radius / _POINTS), round(RETRO_RELIEF * radius / _POINTS)
        image = Image.new("1", (2 * wide + 1, 2 * tall + 1))
        ImageDraw.Draw(image).ellipse((0, 0, 2 * wide, 2 * tall), outline=1)
        corner = (at[0] / _POINTS - wide, at[1] / _POINTS - tall)
        self._sprite(np.asarray(image), corner, (*WHITE[:3], colour[3]))

    def length(self, text: str, size: float) -> float:
        return float(lettered(text).shape[1] * _POINTS * (2 if size >= _LARGE else 1))

    def line(self, start: Point, end: Point, colour: Ink = QUIET, width: float = 1.5) -> None:
        (x0, y0), (x1, y1) = ((int(x // _POINTS), int(y // _POINTS)) for x, y in (start, end))
        left, top = min(x0, x1), min(y0, y1)
        image = Image.new("1", (abs(x1 - x0) + 1, abs(y1 - y0) + 1))
        ImageDraw.Draw(image).line((x0 - left, y0 - top, x1 - left, y1 - top), 1)
        lit = np.asarray(image)
        spread = int(width / _POINTS) // 2
        self._sprite(_grown(lit, spread), (left - spread, top - spread), colour)

    def gauge(
        self, start: Point, length: float, share: float, width: float, colour: Ink = ACCENT
    ) -> None:
        size = max(round(length / _POINTS), 1), max(round(width / _POINTS), 1)
        pixels = _bar(size, math.ceil(size[0] * min(max(share, 0.0), 1.0)), _colour_of(colour))
        self._add(pixels, size, (start[0] / _POINTS, start[1] / _POINTS - size[1] / 2))

    def panel(self, centre: Point, size: Point, opacity: float = 1.0) -> None:
        if opacity == 1.0:
            width, height = (math.ceil(side / _POINTS) for side in size)
            corner = (centre[0] / _POINTS - width / 2, centre[1] / _POINTS - height / 2)
            self._add(_bar((width, height), width, _BLACK), (width, height), corner)

    def _sprite(self, lit: NDArray[np.bool_], corner: Point, ink: Ink) -> None:
        """On black, to stand out from ground of the same colours."""
        if ink[3] > _FAINTEST:
            self._add(*_rimmed(lit, lit, _colour_of(ink)), (corner[0] - 1, corner[1] - 1))

    def _add(self, pixels: bytes, size: Size, corner: Point, text: str = "") -> None:
        x, y = (math.floor(value + 0.5) * self._pixel for value in corner)
        self._marks.append(Sprite(pixels, size, (self._left + x, y), self._pixel, text))


def _colour_of(ink: Ink) -> _Colour:
    return _COLOURS[ink[:3]] if ink[3] > 0.5 else _DIM


def _rimmed(
    lit: NDArray[np.bool_], solid: NDArray[np.bool_], colour: _Colour
) -> tuple[bytes, Size]:
    pixels = np.dstack([np.pad(lit, 1)[..., None] * colour, 255 * _grown(solid, 1)])
    return pixels.astype(np.uint8).tobytes(), (pixels.shape[1], pixels.shape[0])


@lru_cache(maxsize=64)
def _label(text: str, doubled: bool, colour: _Colour) -> tuple[bytes, Size]:
    lit = lettered(text).repeat(1 + doubled, axis=0).repeat(1 + doubled, axis=1)
    return _rimmed(lit, np.ones_like(lit), colour)


def _bar(size: Size, filled: int, colour: _Colour) -> bytes:
    return (bytes((*colour, 255)) * filled + bytes((*_DIM, 255)) * (size[0] - filled)) * size[1]


@lru_cache(maxsize=8)
def _metal(size: Size, borders: tuple[int, ...]) -> bytes:
    image = Image.new("RGBA", size, _DIM)
    draw, rim = ImageDraw.Draw(image), max((size[1] - _RECESS) // 2, 1)
    for left, right in pairwise(borders):
        if right - left > 2 * rim and size[1] > 2 * rim:
            draw.line((0, 0, size[0], 0), _BEVEL)
            box = (left + (rim + 1) // 2, rim, right - 1 - rim // 2, size[1] - 1 - rim)
            draw.rectangle((*box[:2], box[2] + 1, box[3] + 1), _BEVEL)
            draw.rectangle(box, _BLACK)
    return image.tobytes()


def _grown(lit: NDArray[np.bool_], by: int) -> NDArray[np.bool_]:
    height, width = lit.shape
    grown = np.zeros((height + 2 * by, width + 2 * by), bool)
    for down, right in np.ndindex(2 * by + 1, 2 * by + 1):
        grown[down : down + height, right : right + width] |= lit
    return grown


def sheet_for(size: Size, retro: bool) -> Sheet:
    return RetroSheet(size) if retro else Sheet(size)
