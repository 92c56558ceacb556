"""From linear light to the display, and the mean of the light that an open shutter lets in."""

from enum import IntEnum
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.uniforms import Textures


class Holding(IntEnum):
    """What a canvas holds or, for a sum, what it was gathered from."""

    LINEAR = 0  # the frame, whose edges are still to be smoothed
    TONE_MAPPED = 1
    PLAIN = 2  # a line drawing


class Exposure(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx, self._sum = ctx, self.add(Canvas(ctx, 4, "f4"))
        self._passes: dict[tuple[str, Holding], Pass] = {}

    def show(self, frame: Canvas, seen: Textures, stops: float, picture: Canvas) -> None:
        self._draw("tone_map", Holding.LINEAR, frame, picture, seen, 2.0**stops)

    def gather(
        self, canvas: Canvas, holding: Holding, seen: Textures, gain: float, first: bool
    ) -> None:
        """Adds a canvas's light to the sum."""
        if first:
            self._sum.sized(canvas.size).clear()
        with blending(self._ctx):
            self._draw("gather", holding, canvas, self._sum, seen, gain)

    def show_sum(self, holding: Holding, picture: Canvas) -> None:
        self._draw("tone_map", max(holding, Holding.TONE_MAPPED), self._sum, picture, None, 1.0)

    def read(self) -> NDArray[np.float32]:
        """The sum, as (height, width, 3)."""
        light = np.frombuffer(self._sum.texture.read(), np.float32)
        return light.reshape(*self._sum.size[::-1], 4)[..., :3].copy()

    def _draw(
        self,
        name: str,
        holding: Holding,
        source: Canvas,
        target: Canvas,
        seen: Textures | None,
        gain: float,
    ) -> None:
        if (name, holding) not in self._passes:
            defines: dict[str, Any] = {**Holding.__members__, "HOLDING": holding}
            self._passes[name, holding] = self.add(Pass(self._ctx, f"post/{name}.frag", **defines))
        drawn = self._passes[name, holding]
        drawn.draw(target.sized(source.size), 3, seen, picture=source.texture, gain=gain)
