"""Notes what each cell of the picture holds, so that it gets only the passes that it needs."""

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import Floats
from flyby.render.gl.squares import CELL, CLOSE, FAR, GROUND, SKY, Survey
from flyby.render.visibility.sweep import Hits

_u = np.uint64


@jit
def survey(hits: Hits, rays: Floats, close: float, far: float) -> Survey:
    """`close` is a depth, and `far` a distance from the eye. The hits are left as sky."""
    columns, height = hits.shape[:2]
    cells, pixels = (
        np.zeros((-(-height // CELL), -(-4 * columns // CELL)), np.uint8),
        hits.reshape(-1),
    )
    close_bits = np.float32(1.0 / close).view(np.int32)
    # Each of these is laid out like one column of the hits.
    least, most = np.empty(4 * height, np.int32), np.empty(4 * height, np.int32)
    for x in range(0, 4 * columns, CELL):
        a, b = 4 * height * (x // 4), 4 * height * min(x // 4 + 1, columns - 1)
        c, d = 4 * height * min(x // 4 + 2, columns - 1), 4 * height * min(x // 4 + 3, columns - 1)
        for at in range(4 * height):
            four = pixels[_u(a + at)], pixels[_u(b + at)], pixels[_u(c + at)], pixels[_u(d + at)]
            least[at], most[at] = min(four), max(four)
        pixels[a : d + 4 * height] = 0
        for y in range(0, height, CELL):
            farthest, nearest = least[4 * y], most[4 * y]
            for at in range(_u(4 * y), _u(4 * min(y + CELL, height))):
                farthest, nearest = min(farthest, least[at]), max(nearest, most[at])
            beyond = (np.int32(farthest).view(np.float32) * far) ** 2 < _squared(rays, x, y)
            held = GROUND * (nearest > 0) | CLOSE * (nearest > close_bits)
            cells[y // CELL, x // CELL] = held | SKY * (farthest < 256) | FAR * beyond
    return cells


@part
def _squared(rays: Floats, x: int, y: int) -> float:
    """The length of a cell's longest ray."""
    squared = 0.0
    for axis in range(3):
        middle = rays[0, axis] * (x + CELL / 2) + rays[1, axis] * (y + CELL / 2) + rays[2, axis]
        squared += (abs(middle) + CELL / 2 * (abs(rays[0, axis]) + abs(rays[1, axis]))) ** 2
    return squared
