"""The flat plot's axes: where a sample and a height fall in its box, zoomed and panned."""

import math

import numpy as np
from numpy.typing import ArrayLike
from slimgui import imgui

from flyby.base.constants import SAMPLES
from flyby.lab.gui import BLUE, GREY, NIGHT, Rgb
from flyby.lab.pen import Box, Pen, ink
from flyby.lab.specimen import XS, height_at
from flyby.model.frame import Point
from flyby.terrain.grid import Floats

_MOST_ZOOM = 16.0


class Chart:
    pen: Pen

    def __init__(self) -> None:
        self._zoom, self._pan = 1.0, np.zeros(2)  # in shares of the whole
        self._heights: Floats | None = None

    def begin(self, pen: Pen, low: float, high: float, ease: float) -> None:
        """Its heights go that share of the way to `low` and `high`."""
        wanted = np.array([low, high])
        heights = wanted if self._heights is None else self._heights
        near = ease and np.abs(wanted - heights).max() < 0.05
        self._heights = heights = wanted if near else heights + ease * (wanted - heights)
        margins = np.rint(pen.unit * np.array([34, 36, -16, -22])).astype(int)
        self.pen, self.inner = pen, Box(*(margins + pen.box).tolist())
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

    def rule(self) -> None:
        pen, inner = self.pen, self.inner
        (first, low), (last, high) = (
            (np.array(corner) - self._origin) / self.scale
            for corner in ((inner.left, inner.bottom), (inner.right, inner.top))
        )
        every = 2 ** round(math.log2(64 / self._zoom))
        for x in range(math.ceil(first / every - 1e-6) * every, int(last + 1.01), every):
            across = round(self.at(x, 0)[0])
            pen.line((across, inner.top), (across, inner.bottom), ink(GREY, 0.07))
            pen.text(str(x), (across, inner.bottom + 11 * pen.unit), size=12, align=0.5)
        room = 22 * pen.unit / -self.scale[1]
        every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n > room), 500)
        for height in range(math.ceil(low / every - 1e-6) * every, int(high + 1.01), every):
            down = round(self.at(0, height)[1])
            pen.line((inner.left, down), (inner.right, down), ink(GREY, 0.07 if height else 0.25))
            pen.text(str(height), (inner.left - 6 * pen.unit, down), size=12, align=1.0)

    def fill(self, curve: Floats, colours: Floats | Rgb = BLUE, opacity: float = 0.3) -> None:
        """The ground under a curve, fading downwards. It has one colour, or one for each sample."""
        edges, tops, rgb = self._columns(curve, colours)
        depth = ((self.inner.bottom - tops) / self.inner.size[1]).clip(0.0, 1.0)[:, None]
        bottoms = np.full(len(tops), self.inner.bottom)
        self._shade(edges, tops, bottoms, rgb, opacity * (0.1 + 0.9 * depth), 0.03)

    def crust(self, curve: Floats, colours: Floats, opacity: float) -> None:
        """Each sample's colour, in a layer under the curve."""
        edges, tops, rgb = self._columns(curve, colours)
        solid, end = ((tops + n * self.pen.unit).clip(None, self.inner.bottom) for n in (9, 30))
        self._shade(edges, tops, solid, rgb, opacity, opacity)
        self._shade(edges, solid, end, rgb, opacity, 0.0)

    def _columns(self, curve: Floats, colours: Floats | Rgb) -> tuple[Floats, Floats, Floats]:
        """Edges, tops and colours. Upright strips on whole pixels meet with no seams."""
        inner = self.inner
        edges = np.arange(inner.left, inner.right + 1.0, max(round(self.pen.unit * 0.7), 1))
        xs = ((edges[1:] + edges[:-1]) / 2 - self._origin[0]) / self.scale[0]
        tops = self.points(xs, height_at(curve, xs))[:, 1].clip(None, inner.bottom)
        return edges, tops, np.broadcast_to(colours, (SAMPLES, 3))[xs.round().astype(int) % SAMPLES]

    def _shade(
        self, edges: Floats, tops: Floats, bottoms: Floats, rgb: Floats, *shares: Floats | float
    ) -> None:
        inks = (
            np.rint(255 * (NIGHT + share * (rgb - NIGHT))).astype(np.int64) @ (1, 1 << 8, 1 << 16)
            for share in shares
        )
        columns = edges[:-1], edges[1:], tops, bottoms, *(each + 0xFF000000 for each in inks)
        lists = [column.tolist() for column in columns]
        add = self.pen.list.add_rect_filled_multi_color
        for left, right, top, bottom, above, below in zip(*lists, strict=True):
            add((left, top), (right, bottom), above, above, below, below)

    def curve(self, heights: Floats, colour: int, width: float) -> None:
        self.pen.path(self.points(XS, heights), colour, width)

    def steer(self) -> None:
        """The wheel zooms about the pointer, and a drag pans."""
        dragged, wheel = self.pen.surface()
        self._pan = self._pan - dragged / self._span / self._zoom
        if wheel:
            zoom = min(max(self._zoom * 1.25**wheel, 1.0), _MOST_ZOOM)
            share = (imgui.get_mouse_pos() - self._corner) / self._span
            self._pan, self._zoom = self._pan + share * (1 / self._zoom - 1 / zoom), zoom
        self._pan = self._pan.clip(0.0, 1.0 - 1.0 / self._zoom)
