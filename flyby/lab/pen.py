"""Draws lines, dots and words in a box. Places are in pixels, and widths in points."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from slimgui import imgui

from flyby.ground.grid import Floats
from flyby.lab.gui import GREY, NIGHT, WHITE, Rgb, the_gui
from flyby.lab.section import Mask
from flyby.model.frame import Point


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return max(self.right - self.left, 1), max(self.bottom - self.top, 1)


def ink(colour: Rgb, opacity: float = 1.0) -> int:
    return imgui.color_convert_float4_to_u32((*colour, opacity))


@contextmanager
def window(name: str, box: Box, *, bare: bool = False) -> Iterator["Pen"]:
    """A `bare` one shows the page's paper, and can be drawn on to its very edges."""
    flags, clip = imgui.WindowFlags, (box[:2], box[2:])
    fixed = flags.NO_DECORATION | flags.NO_MOVE | flags.NO_SCROLL_WITH_MOUSE
    fixed |= flags.NO_BRING_TO_FRONT_ON_FOCUS
    imgui.set_next_window_pos(box[:2])
    imgui.set_next_window_size(box.size)
    imgui.begin(name, flags=fixed | flags.NO_BACKGROUND if bare else fixed)
    imgui.push_clip_rect(*clip, False)
    yield Pen(box)
    imgui.pop_clip_rect()
    imgui.end()


class Pen:
    def __init__(self, box: Box) -> None:
        self.box, self.unit = box, the_gui().unit
        self.list = imgui.get_window_draw_list()

    def block(self, corner: Point, end: Point, colour: int, rounding: float = 0.0) -> None:
        self.list.add_rect_filled(corner, end, colour, rounding * self.unit)

    def line(self, start: Point, end: Point, colour: int, width: float = 1.0) -> None:
        self.list.add_line(start, end, colour, max(width * self.unit, 1.0))

    def path(self, points: Floats, colour: int, width: float, where: Mask | None = None) -> None:
        points = np.ascontiguousarray(points, np.float32)
        pixels = max(round(width * self.unit), 1)  # a whole number takes a third of the triangles
        ends = [0, len(points)]
        if where is not None:
            ends = np.flatnonzero(np.diff(where, prepend=False, append=False)).tolist()
        for first, end in zip(ends[::2], ends[1::2], strict=True):
            if len(run := points[first : end + 1]) > 1:
                self.list.add_polyline(run, colour, imgui.DrawFlags.NONE, pixels)

    def dot(self, at: Point, colour: int, radius: float) -> None:
        self.list.add_circle_filled(at, radius * self.unit, colour)

    def ring(self, at: Point, colour: Rgb = WHITE) -> None:
        """Marks the sample that is pointed at."""
        self.list.add_circle(at, 6 * self.unit, ink(NIGHT, 0.7), 0, 4 * self.unit)
        self.list.add_circle(at, 6 * self.unit, ink(colour), 0, 1.8 * self.unit)

    def length(self, words: str, size: float) -> float:
        imgui.push_font(None, max(round(size * self.unit), 1))
        width = imgui.calc_text_size(words)[0]
        imgui.pop_font()
        return width

    def text(
        self, words: str, at: Point, colour: Rgb = GREY, size: float = 13.0, align: float = 0.0
    ) -> None:
        """`at` is halfway up the letters."""
        height = max(round(size * self.unit), 1)
        corner = round(at[0] - align * self.length(words, size)), round(at[1] - height / 2)
        self.list.add_text(the_gui().font, height, corner, ink(colour), words)

    def label(self, words: str, at: Point, size: float = 13.0, align: float = 0.0) -> None:
        """Words on a plate, which keeps within the box."""
        unit, box = self.unit, self.box
        width, half = self.length(words, size) + 14 * unit, 0.75 * size * unit
        left = max(min(at[0] - align * width, box.right - width), box.left)
        self.block((left, at[1] - half), (left + width, at[1] + half), ink(NIGHT, 0.8), 5)
        self.text(words, (left + 7 * unit, at[1]), WHITE, size)

    def caption(self, words: str) -> None:
        self.label(words, (self.box.left + 8 * self.unit, self.box.top + 18 * self.unit), 15)

    def legend(self, entries: dict[str, Rgb]) -> None:
        """In the top right corner."""
        unit = self.unit
        x, y = self.box.right - 14 * unit, self.box.top + 18 * unit
        for words, colour in reversed(entries.items()):
            self.text(words, (x, y), colour, align=1.0)
            x -= self.length(words, 13) + 8 * unit
            self.dot((x, y), ink(colour), 3.5)
            x -= 16 * unit

    def handle(self, name: str, at: Point, colour: Rgb, radius: float = 5.5) -> bool:
        """A dot that can be dragged. Returns whether it is held."""
        reach = (radius + 6) * self.unit
        imgui.set_cursor_screen_pos((at[0] - reach, at[1] - reach))
        imgui.invisible_button(name, (2 * reach, 2 * reach))
        the_gui().note(name)
        near = imgui.is_item_hovered() or imgui.is_item_active()
        self.dot(at, ink(colour, 0.35 if near else 0.16), radius + (7 if near else 4))
        self.dot(at, ink(colour), radius + near)
        return imgui.is_item_active()

    def surface(self) -> tuple[Point, float]:
        """How far the box itself was dragged in this frame, and the wheel turned over it."""
        imgui.set_cursor_screen_pos(self.box[:2])
        imgui.invisible_button("surface", self.box.size)
        io, held = imgui.get_io(), imgui.is_item_active() and not imgui.is_item_activated()
        wheel = io.mouse_wheel if imgui.is_window_hovered() else 0.0
        return io.mouse_delta if held else (0.0, 0.0), wheel


def unhidden(lines: list[Floats]) -> list[Mask]:
    """Of lines in pixels, near to far, the points that rise above all the lines before."""
    low, high = min(line[0, 0] for line in lines), max(line[-1, 0] for line in lines)
    columns = np.linspace(low, high, 1024)
    skyline, masks = np.full(len(columns), 1e9), []
    for line in lines:
        xs, ys = np.maximum.accumulate(line[:, 0]), line[:, 1]
        masks.append(ys <= np.interp(xs, columns, skyline))
        skyline = np.minimum(skyline, np.interp(columns, xs, ys, 1e9, 1e9))
    return masks
