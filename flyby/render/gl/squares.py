"""Passes that are drawn over just those squares of the picture that need them.

llvmpipe runs both sides of a branch, so this is how a pixel is spared work that only others need.
A square is a point, since it would shade twice what lies on a diagonal between two triangles.
"""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.jit import jit, part
from flyby.base.size import Size
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Owner
from flyby.render.gl.uniforms import Textures

CELL = 16  # pixels along the side of what a survey describes as one
_SHADED_AT_ONCE = 4  # texels along the side of what llvmpipe shades in one call
# What a cell may hold. The sky and all beyond the first level of detail are FAR.
SKY, GROUND, FAR, CLOSE = 1, 2, 4, 8
ANYTHING = SKY | GROUND | FAR | CLOSE
Survey = NDArray[np.uint8]

Choice = Callable[[int], Pass | None]  # of the pass for a square that holds these things


def square_pass(ctx: moderngl.Context, fragment: str, **defines: Any) -> Pass:
    """Its shader includes lib/place.glsl."""
    return Pass(ctx, fragment, "lib/squares.vert", **defines)


def draw_whole(
    drawn: Pass, target: moderngl.Framebuffer, covered: Size, textures: Textures, **uniforms: object
) -> None:
    """The target lies over that many pixels."""
    given = {"target_size": target.size, "pixels_to_a_texel": _scale(target, covered)}
    drawn.draw(target, 3, textures, as_points=False, **given, **uniforms)


def _scale(target: moderngl.Framebuffer, covered: Size) -> tuple[float, float]:
    return covered[0] / target.width, covered[1] / target.height


@jit
def sort_squares(
    survey: Survey,
    groups: NDArray[np.int64],
    target: tuple[int, int],
    scale: tuple[float, float],
    side: int,
    margin: float,
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """For each group, its squares' middles and sides, and how many there are.

    `groups` has one for each value of a cell. A square of several groups is drawn as its quarters,
    down to the size of a cell.
    """
    across, down = -(-target[0] // side), -(-target[1] // side)
    least = side
    while least > _SHADED_AT_ONCE and least * min(scale) >= 2 * CELL:
        least //= 2
    counts = np.zeros(ANYTHING + 1, np.int64)
    squares = np.empty((len(counts), (side // least) ** 2 * across * down, 3), np.float32)
    waiting = np.empty((3 * side // least + 1, 3), np.int64)
    for first in range(across * down):
        waiting[0, 0], waiting[0, 1] = first % across * side, first // across * side
        waiting[0, 2], count = side, 1
        while count:
            count -= 1
            left, top, own = waiting[count, 0], waiting[count, 1], waiting[count, 2]
            if left >= target[0] or top >= target[1]:
                continue
            # A point whose middle lies outside is not drawn at all.
            x, y = min(left + own // 2, target[0]), min(top + own // 2, target[1])
            group, mixed = _group(survey, groups, (x, y, own), scale, margin)
            if mixed and own > least:
                for quarter in range(4):
                    waiting[count, 0] = left + own // 2 * (quarter & 1)
                    waiting[count, 1], waiting[count, 2] = top + own // 2 * (quarter >> 1), own // 2
                    count += 1
            else:
                found = squares[group, counts[group]]
                found[0], found[1], found[2] = x, y, own
                counts[group] += 1
    return squares, counts


@part
def _group(
    survey: Survey,
    groups: NDArray[np.int64],
    square: tuple[int, int, int],
    scale: tuple[float, float],
    margin: float,
) -> tuple[int, bool]:
    """The one for all that a square holds, and whether any of its cells would have another."""
    x, y, side = square
    left, right = (x - side / 2) * scale[0] - margin, (x + side / 2) * scale[0] + margin - 1
    top, bottom = (y - side / 2) * scale[1] - margin, (y + side / 2) * scale[1] + margin - 1
    held = each = 0
    for row in range(max(int(top / CELL), 0), min(int(bottom / CELL) + 1, survey.shape[0])):
        for column in range(max(int(left / CELL), 0), min(int(right / CELL) + 1, survey.shape[1])):
            held |= survey[row, column]
            each |= 1 << groups[survey[row, column]]
    return groups[held], each != 1 << groups[held]


class Squares(Owner):
    """Draws each square with the pass that is chosen for what it holds."""

    def __init__(self, ctx: moderngl.Context, choice: Choice, side: int) -> None:
        """`side` is in the target's texels. Each pass is chosen when it is first needed."""
        super().__init__()
        self._ctx, self._choice, self._side = ctx, choice, side
        self._points = self.add(ctx.buffer(reserve=12, dynamic=True))
        self._arrays: dict[Pass, moderngl.VertexArray] = {}
        self._groups: NDArray[np.int64] | None = None

    def draw(
        self,
        target: moderngl.Framebuffer,
        covered: Size,
        textures: Textures,
        margin: float = 0.0,
        **uniforms: object,
    ) -> None:
        """The target lies over that many pixels. Without a survey it is one square.

        A pass that is read through a filter is wanted a `margin` of pixels beyond its own.
        """
        if textures.survey is None:
            if whole := self._choice(ANYTHING):
                draw_whole(whole, target, covered, textures, **uniforms)
            return
        size, scale = target.size, _scale(target, covered)
        uniforms |= {"as_points": True, "target_size": size, "pixels_to_a_texel": scale}
        first_time = self._groups is None
        groups = self._groups = self._grouped() if self._groups is None else self._groups
        squares, counts = sort_squares(textures.survey, groups, size, scale, self._side, margin)
        target.use()
        self._ctx.enable(moderngl.PROGRAM_POINT_SIZE)
        for (drawn, array), own, count in zip(self._arrays.items(), squares, counts, strict=False):
            # llvmpipe compiles a pass when it is first drawn, which must not be in mid-flight.
            if count or first_time:
                points = own[:count] if count else np.full(3, -1e3, np.float32)
                self._points.orphan(points.nbytes)
                self._points.write(points)
                drawn.set(textures, **uniforms)
                array.render(moderngl.POINTS, max(count, 1))

    def _grouped(self) -> NDArray[np.int64]:
        chosen = [self._choice(held) for held in range(ANYTHING + 1)]
        # The most general first: llvmpipe waits for all before it when it meets a new texture.
        for drawn in filter(None, dict.fromkeys(reversed(chosen))):
            array = self._ctx.vertex_array(drawn.program, self._points, "square")
            self._arrays[drawn] = self.add(array)
        order = [*self._arrays, None]
        return np.array([order.index(drawn) for drawn in chosen], np.int64)
