"""Draws frames into arrays, with a GL context of its own and no display."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError, MachineError, choose
from flyby.base.size import Size, check_size
from flyby.model.frame import Frame
from flyby.model.look import FAST, FINE, QUALITIES
from flyby.model.shot import Shot
from flyby.render.gl.context import open_context, refuse_if_forked
from flyby.render.gl.readback import Picture
from flyby.render.quality import QUALITY
from flyby.render.stage import Stage

# Renderers that were dropped unclosed: their process, their thread, and what they held. The garbage
# collector may run on any thread and in the middle of another's frame, so it only lists them here.
_dropped: list[tuple[int, int, moderngl.Context, Stage]] = []


def _free_dropped() -> None:
    for entry in list(_dropped):
        if entry[:2] == (os.getpid(), threading.get_ident()):
            _dropped.remove(entry)
            _free(*entry[2:])


def _free(ctx: moderngl.Context, stage: Stage) -> None:
    with ctx:
        stage.release()
    ctx.release()


class Offscreen:
    """With no frame rate to keep, `auto` quality is `fine`."""

    def __init__(self, size: Size, quality: str) -> None:
        self.size = check_size(size)
        self.quality = choose(quality, QUALITIES, "quality")
        _free_dropped()
        self.ctx = open_context()
        self.stage = Stage(self.ctx)
        self._process = os.getpid()
        held = (self._process, threading.get_ident(), self.ctx, self.stage)
        self._open = weakref.finalize(self, _dropped.append, held)

    def picture(self, frame: Frame) -> Picture:
        with self._drawing() as quality:
            return self.stage.picture(frame, self.size, quality)

    def depth(self, shot: Shot) -> NDArray[np.float32]:
        """Along the view's axis, and infinite for the sky."""
        with self._drawing() as quality:
            return self.stage.painter.depth(shot, self.size, QUALITY[quality])

    @contextmanager
    def _drawing(self) -> Iterator[str]:
        refuse_if_forked()
        if not self._open.alive:
            raise InputError("this renderer has been closed; make a new one.")
        try:
            with self.ctx:  # another renderer may have been used since
                yield FAST if self.quality == FAST else FINE
        except (moderngl.Error, MemoryError) as error:
            width, height = self.size
            raise MachineError(
                f"OpenGL could not draw {width}x{height} pixels ({' '.join(str(error).split())})."
                " Try a smaller size, or run `flyby doctor`."
            ) from error

    def close(self) -> None:
        if self._open.detach() and self._process == os.getpid():
            _free(self.ctx, self.stage)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
