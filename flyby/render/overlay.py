"""Draws the HUD's marks over a picture, at the picture's own resolution."""

import math
from collections import OrderedDict
from collections.abc import Iterable

import moderngl
from PIL import Image, ImageDraw, ImageFilter

from flyby.hud.font import font
from flyby.model.frame import Mark, Panel, Stroke, Text
from flyby.render.gl.passes import Owner, Pass, blending

_LABELS_KEPT = 256
_LONGEST_LABEL = 4096  # pixels; within every driver's largest texture


class Overlay(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._shape = self.add(Pass(ctx, "hud/shape.frag", "hud/box.vert"))
        self._text = self.add(Pass(ctx, "hud/text.frag", "hud/box.vert"))
        self._labels: OrderedDict[tuple[str, int], moderngl.Texture] = OrderedDict()

    def draw(
        self, marks: Iterable[Mark], target: moderngl.Framebuffer, *, flipped: bool = False
    ) -> None:
        """`flipped` is for a window, whose first row is its lowest."""
        width, height = target.viewport[2:]
        to_clip = (2 / width, (-2 if flipped else 2) / height, -1.0, 1.0 if flipped else -1.0)
        for step in (self._shape, self._text):
            step.set(to_clip=to_clip)
        with blending(self._ctx):
            for mark in marks:
                if isinstance(mark, Text):
                    self._draw_text(mark, target)
                else:
                    self._draw_shape(mark, target)

    def release(self) -> None:
        while self._labels:
            self._labels.popitem()[1].release()
        super().release()

    def _draw_shape(self, mark: Stroke | Panel, target: moderngl.Framebuffer) -> None:
        if isinstance(mark, Panel):
            (x, y), (width, height), radius = mark.corner, mark.size, mark.radius
            centre, angle = (x + width / 2, y + height / 2), 0.0
            shape = (width / 2 - radius, height / 2 - radius, radius, 0.0)
        else:
            (x, y), (end_x, end_y) = mark.start, mark.end
            centre, angle = ((x + end_x) / 2, (y + end_y) / 2), math.atan2(end_y - y, end_x - x)
            shape = (math.dist(mark.start, mark.end) / 2, 0.0, mark.width / 2, mark.hollow)
        margin = shape[2] + shape[3] + 3.0
        box = (*centre, shape[0] + margin, shape[1] + margin)
        self._shape.draw(target, 6, box=box, angle=angle, given_shape=shape, given_ink=mark.colour)

    def _draw_text(self, mark: Text, target: moderngl.Framebuffer) -> None:
        size = max(round(mark.size), 1)
        label, pad = self._label(mark.text, size), _padding(size)
        width, height = label.size
        # On whole pixels, so that the letters stay sharp.
        left = round(mark.at[0] - pad - mark.align * (width - 2 * pad))
        top = round(mark.at[1] - height / 2)
        box = (left + width / 2, top + height / 2, width / 2, height / 2)
        self._text.draw(target, 6, box=box, angle=0.0, label=label, given_ink=mark.colour)

    def _label(self, text: str, size: int) -> moderngl.Texture:
        """Red holds the letters, and green the shadow that keeps them legible on a bright sky."""
        key = (text, size)
        if key not in self._labels:
            face, pad = font(size), _padding(size)
            width = min(math.ceil(face.getlength(text)) + 2 * pad, _LONGEST_LABEL)
            letters = Image.new("L", (width, round(1.3 * size) + 2 * pad))
            ImageDraw.Draw(letters).text((pad, letters.height // 2), text, 255, face, anchor="lm")
            shadow = letters.filter(ImageFilter.GaussianBlur(size / 9))
            pixels = Image.merge("LA", (letters, shadow)).tobytes()
            self._labels[key] = self._ctx.texture(letters.size, 2, pixels)
            if len(self._labels) > _LABELS_KEPT:
                self._labels.popitem(last=False)[1].release()
        self._labels.move_to_end(key)
        return self._labels[key]


def _padding(size: int) -> int:
    return size // 3 + 1
