"""The 1988 HUD: a sheet in that picture's own pixels and colours, and the original's readouts."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from flyby.base.constants import RETRO_WIDTH
from flyby.base.size import Size
from flyby.hud.font import SYMBOL_LETTERS, UPCOM, font
from flyby.hud.lettering import lettered
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, ROW, WHITE, Sheet
from flyby.model.frame import Ink, Point, Sprite
from flyby.model.handling import FASTEST
from flyby.model.moment import APPROACH, CANYON, Moment

_POINTS = 3  # to one of the picture's pixels
_LARGE = 28.0  # points; from this size on, letters are doubled
_BLACK, _DIM = (0x00, 0x00, 0x00), (0x24, 0x24, 0x6D)
_COLOURS = {
    WHITE[:3]: (0x6D, 0xB6, 0xDB),
    QUIET[:3]: (0x6D, 0x6D, 0xDB),
    ACCENT[:3]: (0x00, 0x92, 0xFF),
    ALARM[:3]: (0xFF, 0x6D, 0x00),
}
_GAUGE = 114.0  # points


class RetroSheet(Sheet):
    """Nothing is translucent: what is faint takes the darkest blue, or is left out."""

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self._pixel = max(size[0] // RETRO_WIDTH, 1)
        # In a window narrower than the picture, only the picture's middle shows.
        self._left = max(size[0] - self._pixel * RETRO_WIDTH, 0) // 2
        self.scale = self._pixel / _POINTS
        self.width = min(size[0], RETRO_WIDTH) * _POINTS
        self.height = size[1] / self.scale
        self.notice_top = MARGIN + 3.5 * ROW

    def text(
        self, text: str, at: Point, size: float, colour: Ink = WHITE, align: float = 0.0
    ) -> None:
        lit = lettered(text)
        if size >= _LARGE:
            lit = lit.repeat(2, axis=0).repeat(2, axis=1)
        height, width = lit.shape
        corner = (at[0] / _POINTS - align * width, at[1] / _POINTS - height / 2)
        self._sprite(lit, corner, colour, text)

    def symbols(self, symbols: Sequence[str], centre: Point, size: float, colour: Ink) -> None:
        side = round(1.3 * size / _POINTS)  # without its margin, for a few more pixels
        image = Image.new("L", (side * len(symbols), side))
        text = "".join(SYMBOL_LETTERS[symbol] for symbol in symbols)
        ImageDraw.Draw(image).text((0, 0), text, 255, font(side, UPCOM))
        corner = (centre[0] / _POINTS - image.width / 2, centre[1] / _POINTS - side / 2)
        self._sprite(np.asarray(image) > 127, corner, ACCENT)

    def ring(self, at: Point, radius: float, colour: Ink = QUIET, width: float = 1.5) -> None:
        reach = round(radius / _POINTS)
        image = Image.new("1", (2 * reach + 1,) * 2)
        ImageDraw.Draw(image).ellipse((0, 0, 2 * reach, 2 * reach), outline=1)
        corner = (at[0] / _POINTS - reach, at[1] / _POINTS - reach)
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

    def panel(self, centre: Point, size: Point, opacity: float = 1.0) -> None:
        if opacity == 1.0:
            width, height = (math.ceil(side / _POINTS) for side in size)
            corner = (centre[0] / _POINTS - width / 2, centre[1] / _POINTS - height / 2)
            self._add(np.zeros((height, width), bool), np.ones((height, width), bool), corner)

    def _sprite(self, lit: NDArray[np.bool_], corner: Point, ink: Ink, text: str = "") -> None:
        """On black, to stand out from ground of the same colours."""
        if ink[3] > 0.2:
            colour = _COLOURS[ink[:3]] if ink[3] > 0.5 else _DIM
            rimmed = (corner[0] - 1, corner[1] - 1)
            covered = _grown(np.ones_like(lit) if text else lit, 1)
            self._add(np.pad(lit, 1), covered, rimmed, colour, text)

    def _add(
        self,
        lit: NDArray[np.bool_],
        covered: NDArray[np.bool_],
        corner: Point,
        colour: tuple[int, int, int] = _BLACK,
        text: str = "",
    ) -> None:
        pixels = np.dstack([lit[..., None] * colour, 255 * covered]).astype(np.uint8)
        x, y = (math.floor(value + 0.5) * self._pixel for value in corner)
        size = (lit.shape[1], lit.shape[0])
        self._marks.append(Sprite(pixels.tobytes(), size, (self._left + x, y), self._pixel, text))


def _grown(lit: NDArray[np.bool_], by: int) -> NDArray[np.bool_]:
    height, width = lit.shape
    grown = np.zeros((height + 2 * by, width + 2 * by), bool)
    for down, right in np.ndindex(2 * by + 1, 2 * by + 1):
        grown[down : down + height, right : right + width] |= lit
    return grown


def sheet_for(size: Size, retro: bool) -> Sheet:
    return RetroSheet(size) if retro else Sheet(size)


def draw_readouts(sheet: Sheet, moment: Moment) -> None:
    """The distance, the stick and the speed."""
    landing, (right, up) = moment.landing, moment.stick
    distance = f"Distance: {moment.shot.camera.distance:.0f}"
    if landing is not None:
        goal = {APPROACH: "start", CANYON: "end"}[landing.phase]
        distance = f"Distance to {goal} of canyon: {landing.remaining:.0f}"
    # Where it starts depends on the words alone, so that a changing figure does not move it.
    widest = "Distance to start of canyon: 0000" if landing else "Heading: +0.000 +0.000"
    left, top = sheet.width - MARGIN - sheet.length(widest, 15), MARGIN - 6
    sheet.text(distance, (left, top), 15, QUIET)
    sheet.text(f"Heading: {right:+z.3f} {up:+z.3f}", (left, top + ROW), 15, QUIET)
    y = top + 2 * ROW
    sheet.text("Speed:", (left, y), 15, QUIET)
    start = left + sheet.length("Speed:  ", 15)
    sheet.gauge((start, y), _GAUGE, moment.speed / FASTEST, 9, ALARM if moment.scrape else ACCENT)
    if moment.autopilot:
        sheet.text("AUTOPILOT", (MARGIN, top + ROW), 15, ACCENT)
