"""Draws the HUD's marks over a picture, at the picture's own resolution."""

import math
from collections import OrderedDict
from collections.abc import Sequence
from itertools import repeat
from struct import Struct

import moderngl
import numpy as np

from flyby.hud.text.typesetting import LONGEST, Style, label_of, padding
from flyby.model.frame import Mark, Panel, Sprite, Stroke, Text
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Owner

_Slot = tuple[int, int, int, int]  # left, top, width and height

_SPRITES_KEPT = 256
_FIRST_HEIGHT = 256  # of the atlas
# What shaders/hud/mark.vert reads of each mark.
_LAYOUT, _instance = ("4f 3f 4f 4f/i", "box", "turn", "outline", "paint"), Struct("15f").pack
_LABEL = (0.0, 0.0, -1.0, 0.0)


class _Atlas:
    """Labels in one texture, in rows of one height. Nothing leaves until it is cleared."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.texture = ctx.texture((LONGEST, _FIRST_HEIGHT), 2)
        self._slots: dict[Style, _Slot] = {}
        self._ends: dict[int, tuple[int, int]] = {}  # of the last row of each height
        self._bottom = 0

    def slot(self, style: Style) -> _Slot | None:
        """None if there is no room."""
        if slot := self._slots.get(style):
            return slot
        label = label_of(*style)[:, :LONGEST]
        width, height, _ = label.shape
        left, top = self._ends.get(height, (LONGEST, 0))
        if left + width > LONGEST:
            if self._bottom + height > self.texture.height:
                return None
            left, top, self._bottom = 0, self._bottom, self._bottom + height
        self._ends[height] = left + width, top
        self._slots[style] = slot = left, top, width, height
        pairs = label.astype(np.uint8).view(np.uint16)[..., 0]
        self.texture.write(pairs.T.tobytes(), slot)
        return slot

    def clear(self, *, grow: bool) -> None:
        self._slots, self._ends, self._bottom = {}, {}, 0
        if grow and (height := 2 * self.texture.height) <= LONGEST:
            self.texture.release()
            self.texture = self._ctx.texture((LONGEST, height), 2)

    def release(self) -> None:
        self.texture.release()


class Overlay(Owner):
    """All the marks between two sprites are one draw."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._mark = self.add(Pass(ctx, "hud/mark.frag", "hud/mark.vert"))
        self._sprite = self.add(Pass(ctx, "hud/sprite.frag", "hud/box.vert"))
        self._sprite.set(given_shape=(0, 0, 0, 0), given_ink=(1, 1, 1, 1), angle=0.0)
        self._buffer = self.add(ctx.buffer(reserve=4, dynamic=True))
        self._boxes = self.add(ctx.vertex_array(self._mark.program, [(self._buffer, *_LAYOUT)]))
        self._atlas = self.add(_Atlas(ctx))
        self._sprites: OrderedDict[object, moderngl.Texture] = OrderedDict()
        self._to_clip: tuple[float, ...] = ()
        # The instances of the last marks, by identity. The marks are held, so that no `id` recurs.
        self._last: Sequence[Mark] = ()
        self._known: dict[int, bytes] = {}

    def draw(
        self, marks: Sequence[Mark], target: moderngl.Framebuffer, *, flipped: bool = False
    ) -> None:
        """`flipped` is for a window, whose first row is its lowest."""
        width, height = target.viewport[2:]
        to_clip = (2 / width, (-2 if flipped else 2) / height, -1.0, 1.0 if flipped else -1.0)
        if to_clip != self._to_clip:
            self._to_clip = to_clip
            self._mark.set(to_clip=to_clip)
            self._sprite.set(to_clip=to_clip)
        names = list(map(id, marks))
        # Most marks are those of the last frame. Only the others are gone through.
        instances = list(map(self._known.get, names, repeat(b"")))
        drawn, at, cleared = 0, 0, False
        instances.append(b"")
        target.use()
        with blending(self._ctx):
            while (at := instances.index(b"", at)) < len(marks):
                mark = marks[at]
                if isinstance(mark, Sprite):
                    self._flush(instances[drawn:at])
                    self._draw_sprite(mark, target)
                    drawn = at = at + 1
                elif instance := self._label(mark) if isinstance(mark, Text) else _shape(mark):
                    instances[at] = instance
                else:
                    self._flush(instances[drawn:at])
                    self._atlas.clear(grow=cleared)  # twice in one picture: it is too small
                    self._known = {}
                    instances, drawn, cleared = [b""] * len(instances), at, True
            self._flush(instances[drawn:-1])
        self._last, self._known = tuple(marks), dict(zip(names, instances, strict=False))

    def release(self) -> None:
        while self._sprites:
            self._sprites.popitem()[1].release()
        super().release()

    def _flush(self, batch: list[bytes]) -> None:
        if batch:
            instances = b"".join(batch)
            self._buffer.orphan(len(instances))
            self._buffer.write(instances)
            self._atlas.texture.use(0)
            self._boxes.render(moderngl.TRIANGLES, 6, instances=len(batch))

    def _label(self, mark: Text) -> bytes | None:
        """None if the atlas is full."""
        size = max(round(mark.size), 1)
        if not (slot := self._atlas.slot((mark.text, size, mark.symbols))):
            return None
        (u, v, width, height), pad = slot, padding(size)
        # On whole pixels, so that the letters stay sharp.
        left = round(mark.at[0] - pad - mark.align * (width - 2 * pad))
        top = round(mark.at[1] - height / 2)
        x, y = width / 2, height / 2
        return _instance(left + x, top + y, x, y, 0.0, u + x, v + y, *_LABEL, *mark.colour)

    def _draw_sprite(self, mark: Sprite, target: moderngl.Framebuffer) -> None:
        if (key := (mark.size, mark.pixels)) not in self._sprites:
            self._sprites[key] = self._ctx.texture(mark.size, 4, mark.pixels)
            if len(self._sprites) > _SPRITES_KEPT:
                self._sprites.popitem(last=False)[1].release()
        self._sprites.move_to_end(key)
        width, height = (side * mark.scale for side in mark.size)
        box = (mark.corner[0] + width / 2, mark.corner[1] + height / 2, width / 2, height / 2)
        self._sprite.draw(target, 6, box=box, sprite=self._sprites[key])


def _shape(mark: Stroke | Panel) -> bytes:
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
    return _instance(*box, angle, 0.0, 0.0, *shape, *mark.colour)
