"""Paints a page's inset without holding the page up: new ground grows while frames go by."""

from dataclasses import replace

import moderngl

from flyby.model.look import FAST, RAYTRACED
from flyby.model.page import Inset
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.painter import Painter
from flyby.render.quality import QUALITY

_NEAR_GROUND = 0.5  # the veil of a draft
_DRAFT_WIDTH = 680  # pixels; few enough for the smaller grade of ground


class InsetPainter(Owner):
    """It has a painter of its own, so a flight finds its ground as it left it."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._painter = self.add(Painter(ctx, flies=False))
        self.canvas = self.add(Canvas(ctx, smooth=True))
        self.shown: Inset | None = None  # on the canvas
        self._begun: Inset | None = None

    def paint(self, wanted: Inset, patient: bool) -> None:
        """Unless `patient`, the canvas takes some calls to catch up, by way of a draft."""
        begun = self._begun
        # A draft is seen through, or a long drag would never show.
        if begun and (patient or not (_is_draft(begun) or begun.shot.world is wanted.shot.world)):
            self._begun = None
        if not self._begun and self.shown != wanted:
            self._begun = _draft(wanted) if not patient and self._is_far(wanted) else wanted
        if inset := self._begun:
            painter = self._painter
            if patient or painter.prepare(inset.shot, inset.size, hurry=True):
                quality = QUALITY[inset.quality]
                self.canvas.copy(painter.draw(inset.shot, inset.size, quality, window=None))
                self.shown, self._begun = inset, None

    def _is_far(self, wanted: Inset) -> bool:
        """Whether all of it would be long in coming."""
        shot, shown = wanted.shot, self.shown
        if shot.look.mode != RAYTRACED:
            return False
        return not shown or shown.shot.world is not shot.world or shown.shot.look.mode != RAYTRACED


def _draft(inset: Inset) -> Inset:
    width, height = inset.size
    scale = min(_DRAFT_WIDTH / width, 1.0)
    size = round(scale * width), max(round(scale * height), 1)
    return Inset(replace(inset.shot, veil=_NEAR_GROUND), size, FAST)


def _is_draft(inset: Inset) -> bool:
    return inset.shot.veil > 0 or inset.shot.look.mode != RAYTRACED
