"""Draws frames into arrays, with a GL context of its own and no display."""

import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError, MachineError, choose
from flyby.base.size import Size, check_size
from flyby.ground.world import World
from flyby.model.frame import Frame, View
from flyby.model.look import FAST, FINE, QUALITIES, RAYTRACED, Look
from flyby.model.shot import Shot
from flyby.render.gl.context import context_aside, open_context, refuse_if_forked
from flyby.render.gl.readback import Picture
from flyby.render.quality import QUALITY
from flyby.render.stage import Stage
from flyby.render.visibility.finder import PATHS, drawing_path
from flyby.render.warmup import is_warm, picture_uses, warm_up

# Renderers that were dropped unclosed: their process, and what they held. The garbage collector may
# run in the middle of another's frame, so it only lists them here.
_dropped: list[tuple[int, moderngl.Context, Stage]] = []


def _free_dropped() -> None:
    with suppress(IndexError):
        while True:
            _free(*_dropped.pop())


def _free(process: int, ctx: moderngl.Context, stage: Stage) -> None:
    """From any thread: a context is current only while it draws."""
    if process == os.getpid():
        with context_aside():
            with ctx:
                stage.release()
            ctx.release()


def foresee(world: World, look: Look, quality: str) -> None:
    """Compiles for pictures to come. Planning them would first compile the ground on one core."""
    drawn = FAST if quality == FAST else FINE
    if not any(is_warm(picture_uses(world, look, drawn, path)) for path in PATHS):
        with Offscreen((1, 1), quality) as offscreen:
            uses = picture_uses(world, look, drawn, offscreen.path)
            warm_up(uses, offscreen.bake if look.mode == RAYTRACED else None)


class Offscreen:
    """With no frame rate to keep, `auto` quality is `fine`."""

    def __init__(self, size: Size, quality: str) -> None:
        self.size = check_size(size)
        self.quality = choose(quality, QUALITIES, "quality")
        _free_dropped()
        with context_aside():
            self.ctx = open_context()
            self.stage = Stage(self.ctx)
            self._held = os.getpid(), self.ctx, self.stage
            self._open = weakref.finalize(self, _dropped.append, self._held)
            self.path = drawing_path(self.ctx)

    def picture(self, frame: Frame, shutter: Sequence[Shot] = ()) -> Picture:
        """With shots in a `shutter`, the mean of their light takes the place of its view."""
        with self._drawing(frame.view) as quality:
            return self.stage.picture(frame, self.size, quality, shutter)

    def light(self, shots: Sequence[Shot]) -> NDArray[np.float32]:
        """(height, width, 3): the mean of the shots' linear light, exposed but not tone-mapped."""
        with self._drawing(shots[0]) as quality:
            self.stage.painter.expose(shots, self.size, QUALITY[quality])
            return self.stage.painter.exposure.read()

    def depth(self, shot: Shot) -> NDArray[np.float32]:
        """Along the view's axis, and infinite for the sky."""
        with self._drawing(shot) as quality:
            return self.stage.painter.depth(shot, self.size, QUALITY[quality])

    def bake(self) -> None:
        """Draws the textures that are kept on disk, if they are not there."""
        with self._drawing(None):
            self.stage.prepare()

    @contextmanager
    def _drawing(self, view: "View | None") -> Iterator[str]:
        refuse_if_forked()
        if not self._open.alive:
            raise InputError("this renderer has been closed; make a new one.")
        quality = FAST if self.quality == FAST else FINE
        if isinstance(view, Shot):
            warm_up(picture_uses(view.world, view.look, quality, self.path))
        try:
            with context_aside(), self.ctx:
                yield quality
        except (moderngl.Error, MemoryError) as error:
            width, height = self.size
            raise MachineError(
                f"OpenGL could not draw {width}x{height} pixels ({' '.join(str(error).split())})."
                " Try a smaller size, or run `flyby doctor`."
            ) from error

    def close(self) -> None:
        if self._open.detach():
            _free(*self._held)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
