"""Draws frames into arrays, with a GL context of its own and no display."""

from typing import Self

import moderngl

from flyby.base.errors import InputError, MachineError, choose
from flyby.base.size import Size, check_size
from flyby.model.frame import Frame
from flyby.model.look import FAST, QUALITIES
from flyby.render.gl.context import open_context
from flyby.render.gl.readback import Picture
from flyby.render.stage import Stage


class Offscreen:
    """With no frame rate to keep, `auto` quality is `fine`."""

    def __init__(self, size: Size, quality: str) -> None:
        self.size = check_size(size)
        self.quality = choose(quality, QUALITIES, "quality")
        self.ctx = open_context()
        self.stage = Stage(self.ctx)
        self._closed = False

    def picture(self, frame: Frame) -> Picture:
        if self._closed:
            raise InputError("this renderer has been closed; make a new one.")
        try:
            with self.ctx:  # another renderer may have been used since
                return self.stage.picture(frame, self.size, self.quality != FAST)
        except (moderngl.Error, MemoryError) as error:
            width, height = self.size
            raise MachineError(
                f"OpenGL could not draw {width}x{height} pixels ({' '.join(str(error).split())})."
                " Try a smaller size, or run `flyby doctor`."
            ) from error

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with self.ctx:
                self.stage.release()
            self.ctx.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
