"""Draws the HUD's marks over a picture, at the picture's own resolution."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable

import moderngl
from PIL import Image, ImageDraw, ImageFilter

from flyby.hud.font import LETTERS, UPCOM, font, font_for
from flyby.model.frame import Mark, Panel, Sprite, Stroke, Text
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Owner

_TEXTURES_KEPT = 256
_LONGEST_LABEL = 4096  # pixels; within every driver's largest texture


class Overlay(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._shape = self.add(Pass(ctx, "hud/shape.frag", "hud/box.vert"))
        self._text = self.add(Pass(ctx, "hud/text.frag", "hud/box.vert"))
        self._sprite = self.add(Pass(ctx, "hud/sprite.frag", "hud/box.vert"))
        self._textures: OrderedDict[Hashable, moderngl.Texture] = OrderedDict()

    def draw(
        self, marks: Iterable[Mark], target: moderngl.Framebuffer, *, flipped: bool = False
    ) -> None:
        """`flipped` is for a window, whose first row is its lowest."""
        width, height = target.viewport[2:]
        to_clip = (2 / width, (-2 if flipped else 2) / height, -1.0, 1.0 if flipped else -1.0)
        for step in (self._shape, self._text, self._sprite):
            step.set(to_clip=to_clip, given_shape=(0, 0, 0, 0), given_ink=(1, 1, 1, 1))
        with blending(self._ctx):
            for mark in marks:
                if isinstance(mark, Text):
                    self._draw_text(mark, target)
                elif isinstance(mark, Sprite):
                    self._draw_sprite(mark, target)
                else:
                    self._draw_shape(mark, target)

    def release(self) -> None:
        while self._textures:
            self._textures.popitem()[1].release()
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
        style = (mark.text, size, UPCOM if mark.symbols else LETTERS)
        label = self._kept(style, lambda: self._label(*style))
        (width, height), pad = label.size, _padding(size)
        # On whole pixels, so that the letters stay sharp.
        left = round(mark.at[0] - pad - mark.align * (width - 2 * pad))
        top = round(mark.at[1] - height / 2)
        box = (left + width / 2, top + height / 2, width / 2, height / 2)
        self._text.draw(target, 6, box=box, angle=0.0, label=label, given_ink=mark.colour)

    def _draw_sprite(self, mark: Sprite, target: moderngl.Framebuffer) -> None:
        sprite = self._kept(
            (mark.size, mark.pixels), lambda: self._ctx.texture(mark.size, 4, mark.pixels)
        )
        width, height = (side * mark.scale for side in mark.size)
        box = (mark.corner[0] + width / 2, mark.corner[1] + height / 2, width / 2, height / 2)
        self._sprite.draw(target, 6, box=box, angle=0.0, sprite=sprite)

    def _label(self, text: str, size: int, typeface: str) -> moderngl.Texture:
        """Red holds the letters, and green the shadow that keeps them legible on a bright sky."""
        face = font_for(text, size) if typeface == LETTERS else font(size, typeface)
        pad = _padding(size)
        width = min(math.ceil(face.getlength(text)) + 2 * pad, _LONGEST_LABEL)
        letters = Image.new("L", (width, round(1.3 * size) + 2 * pad))
        ImageDraw.Draw(letters).text((pad, letters.height // 2), text, 255, face, anchor="lm")
        shadow = letters.filter(ImageFilter.GaussianBlur(size / 9))
        return self._ctx.texture(letters.size, 2, Image.merge("LA", (letters, shadow)).tobytes())

    def _kept(self, key: Hashable, make: Callable[[], moderngl.Texture]) -> moderngl.Texture:
        if key not in self._textures:
            self._textures[key] = make()
            if len(self._textures) > _TEXTURES_KEPT:
                self._textures.popitem(last=False)[1].release()
        self._textures.move_to_end(key)
        return self._textures[key]


def _padding(size: int) -> int:
    return size // 3 + 1
