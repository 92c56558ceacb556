"""The 1988 picture: the original's walk over 256 columns, in the Atari ST's palette."""

import math

import moderngl
import numpy as np

from flyby.alien.sighting import gloom
from flyby.base.constants import DEPTH, RETRO_WIDTH, SPACING
from flyby.base.jit import jit
from flyby.ground.fractal.noise import Floats
from flyby.model.lens import RetroScreen
from flyby.model.look import INTERPOLATED, RAYTRACED
from flyby.model.shot import Shot
from flyby.render.classic.waters import Waters
from flyby.render.clipmap.rings import Rings
from flyby.render.clipmap.shadows import MAP_DEFINES, Light
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.squares import draw_whole, square_pass
from flyby.render.gl.uniforms import Textures
from flyby.render.visibility.sweep import Hits

RETRO_LIGHT = Light(90.0, 48.0, True)  # the original's was from the right


@jit
def walk_columns(hits: Hits, rays: Floats, rings: Rings, past_curve: float, stride: int) -> None:
    """Takes every `stride`th row as ground: all of them, or the curves alone."""
    heights, last, focal = rings.heights[0], rings.heights.shape[1] - 1, 1.0 / rays[0, 0]
    behind = past_curve if stride == SPACING else past_curve % 1.0
    for column in range(RETRO_WIDTH):
        aside, y = rays[2, 0] + rays[0, 0] * column, hits.shape[1] - 1
        before, low = 0.0, -1e9
        for index in range(DEPTH // stride + 2):
            depth = index * stride - behind
            x = rings.x + aside * depth
            left, row = math.floor(x), math.floor(rings.distance + depth + 0.5) & last
            # It used only the 256 samples around the craft.
            if not -RETRO_WIDTH // 2 <= left - math.floor(rings.x) < RETRO_WIDTH // 2:
                break
            # A curve that is shrunk skips samples, and only a zoomed one is interpolated.
            between = x - left if depth <= focal else 0.0
            a, b = heights[row, left & last, 0], heights[row, (left + 1) & last, 0]
            height = max(a + between * (b - a), rings.sea) - rings.altitude
            while index and y >= 0 and (rays[2, 1] + rays[1, 1] * y) * depth <= height:
                met, up = depth, rays[2, 1] + rays[1, 1] * y
                if stride == 1:  # curves alone hang like curtains; rows are joined by ramps
                    rise = height - low
                    met = min(max((rise * before - low) / max(rise - up, 1e-6), before), depth)
                nearness = np.float32(1.0 / max(met, 0.01))
                hits[column >> 2, y, column & 3] = nearness.view(np.int32) & ~255
                y -= 1
            before, low = depth, height


class Retro(Owner):
    def __init__(self, ctx: moderngl.Context, waters: Waters) -> None:
        super().__init__()
        self._waters = waters
        self._lines, self._shades = (
            self.add(square_pass(ctx, f"retro/{name}.frag", **MAP_DEFINES))
            for name in ("lines", "shades")
        )

    def draw(self, canvas: Canvas, textures: Textures, mode: str, shot: Shot) -> None:
        where = canvas.framebuffer, canvas.size, textures
        if mode == RAYTRACED:
            draw_whole(self._shades, *where, gloom=gloom(shot))
        else:
            self._lines.set(shores=self._waters.texture)
            draw_whole(
                self._lines, *where, inter_curves=mode == INTERPOLATED, defended=shot.defended
            )
        screen = RetroScreen.within(canvas.size)
        panel = (0, screen.view_rows, RETRO_WIDTH, screen.rows - screen.view_rows)
        canvas.framebuffer.clear(alpha=1.0, viewport=panel)
