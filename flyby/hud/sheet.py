"""A sheet on which marks are laid out in points, whatever the picture's size in pixels."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from flyby.base.size import Size
from flyby.hud.text.font import SYMBOL_LETTERS, font_for
from flyby.model.frame import Ink, Mark, Panel, Point, Sprite, Stroke, Text

WHITE: Ink = (1.0, 1.0, 1.0, 0.95)
QUIET: Ink = (0.9, 0.95, 1.0, 0.85)
ACCENT: Ink = (0.55, 0.88, 1.0, 0.95)
ALARM: Ink = (1.0, 0.43, 0.05, 0.95)
SHADE: Ink = (0.01, 0.02, 0.06, 0.72)
MARGIN, ROW = 26.0, 21.0
_SMALL_PRINT = 10.0  # pixels


def faded(colour: Ink, share: float) -> Ink:
    return (*colour[:3], colour[3] * share)


@lru_cache(maxsize=512)
def _length(text: str, pixels: int) -> float:
    return font_for(text, pixels).getlength(text)


@lru_cache(maxsize=256)
def _text(text: str, at: Point, size: float, colour: Ink, align: float, scale: float) -> Text:
    """The same mark as in the last frame costs nothing more to draw."""
    return Text(text, (at[0] * scale, at[1] * scale), _letters(size * scale), colour, align)


def _letters(pixels: float) -> float:
    """Small print grows a little in a small picture, to stay legible."""
    return max(pixels, min(1.25 * pixels, _SMALL_PRINT))


@lru_cache(maxsize=256)
def _stroke(
    start: Point, end: Point, width: float, colour: Ink, hollow: float, scale: float
) -> Stroke:
    start, end = (start[0] * scale, start[1] * scale), (end[0] * scale, end[1] * scale)
    return Stroke(start, end, width * scale, colour, hollow * scale)


@lru_cache(maxsize=16)
def _kept(key: Hashable) -> list[Mark]:
    return []


class Sheet:
    """It is at least 800 by 560 points, so that one layout suits every window."""

    def __init__(self, size: Size) -> None:
        self.size = size
        width, height = size
        self.scale = min(max(height / 720, width / 1600, 0.8), width / 800, height / 560)
        self.width, self.height = width / self.scale, height / self.scale
        self.notice_top = 2 * MARGIN
        self.foot = 0.0  # points at the bottom that a player's bar takes
        self.covered: tuple[Mark, ...] = ()  # by what will be laid over the scene's marks
        self._marks: list[Mark] = []

    @property
    def centre(self) -> Point:
        return self.width / 2, self.height / 2

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(self._marks)

    @property
    def panels(self) -> tuple[Panel, ...]:
        """Its own, and those that will cover it."""
        return tuple(mark for mark in (*self._marks, *self.covered) if type(mark) is Panel)

    def again(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Calls `draw` with this sheet and those arguments, or repeats the marks that it made."""
        layout: tuple[object, ...] = type(self), self.size, self.scale, self.notice_top
        if marks := _kept((draw, arguments, layout)):
            self._marks += marks
        else:
            before = len(self._marks)
            draw(self, *arguments)
            marks += self._marks[before:]

    def make_room(self, width: float, height: float) -> None:
        """Makes points smaller from now on, if the sheet is not this large."""
        growth = max(width / self.width, height / self.height, 1.0)
        self.scale /= growth
        self.width, self.height = self.width * growth, self.height * growth

    def text(
        self, text: str, at: Point, size: float, colour: Ink = WHITE, align: float = 0.0
    ) -> None:
        self._marks.append(_text(text, at, size, colour, align, self.scale))

    def length(self, text: str, size: float) -> float:
        return _length(text, max(round(_letters(size * self.scale)), 1)) / self.scale

    def symbols(self, symbols: Sequence[str], centre: Point, size: float, colour: Ink) -> None:
        """A row of UPCOM's symbols, each in a square of this size."""
        text = "".join(SYMBOL_LETTERS[symbol] for symbol in symbols)
        self._marks.append(Text(text, self._pixels(centre), size * self.scale, colour, 0.5, True))

    def lines(self, text: str, size: float, width: float | None = None) -> list[str]:
        """Text broken at spaces so that it fits a width, or else between the margins."""
        lines: list[str] = []
        width = width or self.width - 3 * MARGIN
        for word in text.split():
            if lines and self.length(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def line(self, start: Point, end: Point, colour: Ink = QUIET, width: float = 1.5) -> None:
        self._marks.append(_stroke(start, end, width, colour, 0.0, self.scale))

    def gauge(
        self, start: Point, length: float, share: float, width: float, colour: Ink = ACCENT
    ) -> None:
        x, y = start
        self.line(start, (x + length, y), faded(QUIET, 0.4), width)
        self.line(start, (x + length * min(share, 1.0), y), colour, width)

    def arrow(self, centre: Point, angle: float, reach: float, width: float) -> None:
        """`angle` is in radians, clockwise from straight up."""
        cos, sin = reach * math.cos(angle), reach * math.sin(angle)
        tip, *tails = (
            (centre[0] + right * cos + up * sin, centre[1] + right * sin - up * cos)
            for right, up in ((0.0, 1.0), (0.0, -1.0), (-0.6, 0.3), (0.6, 0.3))
        )
        for tail in tails:
            self.line(tail, tip, ACCENT, width)

    def ring(self, at: Point, radius: float, colour: Ink = QUIET, width: float = 1.5) -> None:
        self._marks.append(_stroke(at, at, width, colour, radius, self.scale))

    def panel(self, centre: Point, size: Point, opacity: float = 1.0) -> None:
        corner = self._pixels((centre[0] - size[0] / 2, centre[1] - size[1] / 2))
        self._marks.append(
            Panel(corner, self._pixels(size), 10 * self.scale, faded(SHADE, opacity))
        )

    def sprite(self, pixels: NDArray[np.uint8], corner: Point) -> None:
        """Rows of RGBA, multiplied by their opacity, and as large as they will be drawn."""
        (left, top), (rows, columns, _) = self._pixels(corner), pixels.shape
        self._marks.append(Sprite(pixels.tobytes(), (columns, rows), (round(left), round(top)), 1))

    def _pixels(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale
