"""From linear light to the display, and the mean of the light that an open shutter lets in."""

from functools import cached_property

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner

LINEAR, TONE_MAPPED, PLAIN = range(3)  # what a canvas holds: light, or colours for the display


class Exposure(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx, self._sum = ctx, self.add(Canvas(ctx, 4, "f4"))

    def show(
        self, light: Canvas, stops: float, picture: Canvas, holding: int = TONE_MAPPED
    ) -> None:
        self._show.draw(
            picture.sized(light.size), light=light.texture, gain=2.0**stops, holding=holding
        )

    def gather(self, canvas: Canvas, holding: int, weight: float, first: bool) -> Canvas:
        """Adds a canvas's light to the sum, which it returns."""
        target = self._sum.sized(canvas.size)
        if first:
            target.clear()
        with blending(self._ctx):
            self._gather.draw(target, picture=canvas.texture, holding=holding, weight=weight)
        return self._sum

    def read(self) -> NDArray[np.float32]:
        """The sum, as (height, width, 3)."""
        width, height = self._sum.size
        return (
            np.frombuffer(self._sum.texture.read(), np.float32)
            .reshape(height, width, 4)[..., :3]
            .copy()
        )

    @cached_property
    def _show(self) -> Pass:
        return self.add(Pass(self._ctx, "post/tone_map.frag", PLAIN=PLAIN))

    @cached_property
    def _gather(self) -> Pass:
        return self.add(Pass(self._ctx, "post/gather.frag", LINEAR=LINEAR, PLAIN=PLAIN))
