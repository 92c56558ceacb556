"""Paints a page's inset without holding the page up: new ground grows while frames go by."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from typing import Any

import moderngl

from flyby.model.look import FAST, RAYTRACED
from flyby.model.page import Inset
from flyby.render.clipmap.scroller import Grade, Scroller
from flyby.render.clipmap.workers import Workers
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.painter import Painter
from flyby.render.quality import QUALITY

_PATIENCE = 0.004  # seconds that a frame waits for a job
_NEAR_GROUND = 0.5  # the veil of a draft
_DRAFT_WIDTH = 680  # pixels; few enough for the smaller grade of ground


class _UnfinishedError(Exception):
    """The picture needs a job that is still running."""


class _Shift(Workers):
    """Breaks off a picture at a long job. When it is tried again, the jobs done are skipped."""

    def __init__(self) -> None:
        super().__init__()
        self.patient = True
        self._foreman = ThreadPoolExecutor(1, "flyby-easel")
        self._job: Future[None] | None = None
        self._begun: list[tuple[str, list[Any]]] = []

    def each(self, work: Callable[[Any], object], items: Iterable[Any]) -> None:
        begun, job = self._begun, (work.__name__, list(items))
        if job[1] and job not in begun:
            begun.append(job)
            self._job = self._foreman.submit(
                super().each, lambda item: begun is self._begun and work(item), job[1]
            )
            self.wait()

    def wait(self) -> None:
        if self._job and wait([self._job], None if self.patient else _PATIENCE).not_done:
            raise _UnfinishedError
        job, self._job = self._job, None
        if job:
            job.result()

    def drop(self) -> None:
        """Forgets the picture, whose job then stops short."""
        self._begun = []

    def release(self) -> None:
        self.drop()
        self._foreman.shutdown()
        super().release()


class _ShiftPainter(Painter):
    def __init__(self, ctx: moderngl.Context, shift: _Shift) -> None:
        super().__init__(ctx)
        self._workers = shift  # only for the ground
        self._scrollers: dict[Grade, Scroller] = {}

    def _use(self, grade: Grade) -> None:
        """Drafts and large pictures each keep their own ground."""
        if grade not in self._scrollers:
            self._scrollers[grade] = self.add(Scroller(self._ctx, grade, self._workers))
        self._scroller = self._scrollers[grade]

    def release(self) -> None:
        self._scroller = None
        super().release()


class Easel(Owner):
    """It has a painter of its own, so a flight finds its ground as it left it."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._shift = _Shift()
        self._painter = self.add(_ShiftPainter(ctx, self._shift))
        self.add(self._shift)
        self.canvas = self.add(Canvas(ctx, smooth=True))
        self.shown: Inset | None = None  # on the canvas
        self._begun: Inset | None = None

    def paint(self, wanted: Inset, patient: bool) -> None:
        """Unless `patient`, the canvas takes some calls to catch up, by way of a draft."""
        begun, self._shift.patient = self._begun, patient
        # A draft is seen through, or a long drag would never show.
        if begun and (patient or not (_is_draft(begun) or _same_ground(begun, wanted))):
            self._shift.drop()
            self._begun = None
        if not self._begun and self.shown != wanted:
            self._begun = _draft(wanted) if not patient and self._is_far(wanted) else wanted
        with suppress(_UnfinishedError):
            if inset := self._begun:
                self._shift.wait()
                self.canvas.copy(
                    self._painter.draw(inset.shot, inset.size, QUALITY[inset.quality], window=None)
                )
                self._shift.drop()
                self.shown, self._begun = inset, None

    def _is_far(self, wanted: Inset) -> bool:
        """Whether all of it would be long in coming."""
        shot, shown = wanted.shot, self.shown
        if shot.look.mode != RAYTRACED:
            return False
        if not shown or shown.shot.world is not shot.world:
            return True
        return shown.shot.look.mode != RAYTRACED or shown.shot.look.sun != shot.look.sun


def _draft(inset: Inset) -> Inset:
    width, height = inset.size
    scale = min(_DRAFT_WIDTH / width, 1.0)
    size = round(scale * width), max(round(scale * height), 1)
    return Inset(replace(inset.shot, veil=_NEAR_GROUND), size, FAST)


def _is_draft(inset: Inset) -> bool:
    return inset.shot.veil > 0 or inset.shot.look.mode != RAYTRACED


def _same_ground(first: Inset, second: Inset) -> bool:
    return (first.shot.world, first.shot.look) == (second.shot.world, second.shot.look)
