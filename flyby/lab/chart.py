"""The flat plot's axes: where a sample and a height fall in its box, zoomed and panned."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from slimgui import imgui

from flyby.base.constants import SAMPLES
from flyby.ground.grid import Floats
from flyby.lab.gui import BLUE, GREY, Rgb
from flyby.lab.pen import Box, Pen, ink
from flyby.lab.section import XS, Mask, height_at
from flyby.model.frame import Point

_MOST_ZOOM = 16.0


class Chart:
    pen: Pen

    def __init__(self) -> None:
        self._heights: Floats | None = None
        self.zoom_out()

    def zoom_out(self) -> None:
        self._zoom, self._pan = 1.0, np.zeros(2)  # in shares of the whole

    def begin(self, pen: Pen, low: float, high: float, ease: float) -> None:
        """Its heights go that share of the way to `low` and `high`."""
        wanted = np.array([low, high])
        heights = wanted if self._heights is None else self._heights
        near = ease and np.abs(wanted - heights).max() < 0.05
        self._heights = heights = wanted if near else heights + ease * (wanted - heights)
        margins = np.rint(pen.unit * np.array([48, 42, -16, -22])).astype(int)
        left, top, right, bottom = (margins + pen.box).tolist()
        self.pen, self.inner = pen, Box(left, top, max(right, left + 1), max(bottom, top + 1))
        self._corner = np.array([self.inner.left, self.inner.bottom])
        self._span = np.array([self.inner.size[0], -self.inner.size[1]])
        whole = np.array([SAMPLES, heights[1] - heights[0]])
        self.scale = self._zoom * self._span / whole  # pixels to a unit
        self._origin = self._corner - self._zoom * self._span * self._pan
        self._origin -= self.scale * (0.0, heights[0])

    def points(self, xs: ArrayLike, heights: ArrayLike) -> Floats:
        points: Floats = self._origin + self.scale * np.stack(np.broadcast_arrays(xs, heights), -1)
        return points

    def at(self, x: float, height: float) -> Point:
        across, down = self.points(x, height).tolist()
        return across, down

    @property
    def pointer(self) -> Point:
        """The sample and the height under the mouse."""
        x, height = ((imgui.get_mouse_pos() - self._origin) / self.scale).tolist()
        return x, height

    def shows(self, at: Point) -> bool:
        (left, top, right, bottom), slack = self.inner, 8 * self.pen.unit
        return left - slack <= at[0] <= right + slack and top - slack <= at[1] <= bottom + slack

    def rule(self) -> None:
        pen, inner = self.pen, self.inner
        (first, low), (last, high) = (
            (np.array(corner) - self._origin) / self.scale
            for corner in ((inner.left, inner.bottom), (inner.right, inner.top))
        )
        every = 2 ** round(math.log2(64 / self._zoom))
        places = range(math.ceil(first / every - 1e-6) * every, int(last + 1.01), every)
        for x in places:
            across = round(self.at(x, 0)[0])
            pen.line((across, inner.top), (across, inner.bottom), ink(GREY, 0.07))
            words = f"sample {x}" if x == places[0] else str(x)
            pen.text(words, (across, inner.bottom + 11 * pen.unit), size=12, align=0.5)
        room = 24 * pen.unit / -self.scale[1]
        every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n > room), 500)
        left = inner.left - 6 * pen.unit
        for height in range(math.ceil(low / every - 1e-6) * every, int(high + 1.01), every):
            down = round(self.at(0, height)[1])
            pen.line((inner.left, down), (inner.right, down), ink(GREY, 0.07 if height else 0.25))
            if inner.top + 12 * pen.unit < down < inner.bottom - 2 * pen.unit:
                pen.text(str(height), (left, down), size=12, align=1.0)
        pen.text("height", (left, inner.top), size=12, align=1.0)

    @contextmanager
    def clipped(self) -> Iterator[None]:
        """Keeps what is drawn off the caption and the axes' numbers."""
        left, top, right, bottom = self.inner
        self.pen.list.push_clip_rect((left, top - 14 * self.pen.unit), (right, bottom + 2), True)
        yield
        self.pen.list.pop_clip_rect()

    def fill(self, curve: Floats, colour: Rgb = BLUE, opacity: float = 0.3) -> None:
        """The ground under a curve, fading downwards."""
        tops, floor = self._columns(curve), np.full(len(self._edges) - 1, self.inner.bottom)
        depths = ((floor - tops) / self.inner.size[1]).clip(0.0, 1.0)
        self._shade(tops, floor, colour, opacity * (0.1 + 0.9 * depths), 0.1 * opacity)

    def band(self, upper: Floats, lower: Floats, colour: Rgb, opacity: float) -> None:
        """Wherever the one curve lies above the other."""
        tops = self._columns(upper)
        self._shade(tops, self._columns(lower), colour, np.full(len(tops), opacity), opacity)

    def beads(self, curve: Floats, colours: Floats, count: int) -> None:
        """A curve's first samples, each in its own colour."""
        bytes_ = np.rint(255 * colours.clip(0.0, 1.0)).astype(np.int64)
        inks = (bytes_ @ (1, 1 << 8, 1 << 16) + 0xFF000000).tolist()
        points, draw = self.points(XS, curve)[:count].tolist(), self.pen.list
        for start, end, colour in zip(points, points[1:], inks, strict=False):
            draw.add_circle_filled(start, 3.2 * self.pen.unit, colour, 8)
            draw.add_line(start, end, colour, 6 * self.pen.unit)

    @property
    def _edges(self) -> Floats:
        """Of upright strips. On whole pixels, they meet with no seams."""
        inner = self.inner
        return np.arange(inner.left, inner.right + 1.0, max(round(self.pen.unit * 1.3), 1))

    def _columns(self, curve: Floats) -> Floats:
        xs = ((self._edges[1:] + self._edges[:-1]) / 2 - self._origin[0]) / self.scale[0]
        return self.points(xs, height_at(curve, xs))[:, 1].clip(None, self.inner.bottom)

    def _shade(
        self, tops: Floats, bottoms: Floats, colour: Rgb, upper: Floats, lower: float
    ) -> None:
        inks = ink(colour, 0.0) + (np.rint(255 * upper).astype(np.int64) << 24)
        columns = self._edges[:-1], self._edges[1:], tops, bottoms, inks
        lists = [column[tops < bottoms].tolist() for column in columns]
        add, below = self.pen.list.add_rect_filled_multi_color, ink(colour, lower)
        for left, right, top, bottom, above in zip(*lists, strict=True):
            add((left, top), (right, bottom), above, above, below, below)

    def curve(self, heights: Floats, colour: int, width: float, where: Mask | None = None) -> None:
        self.pen.path(self.points(XS, heights), colour, width, where)

    def steer(self) -> None:
        """The wheel zooms about the pointer, and a drag pans."""
        dragged, wheel = self.pen.surface()
        self._pan = self._pan - dragged / self._span / self._zoom
        if wheel:
            zoom = min(max(self._zoom * 1.25**wheel, 1.0), _MOST_ZOOM)
            share = (imgui.get_mouse_pos() - self._corner) / self._span
            self._pan, self._zoom = self._pan + share * (1 / self._zoom - 1 / zoom), zoom
        self._pan = self._pan.clip(0.0, 1.0 - 1.0 / self._zoom)
