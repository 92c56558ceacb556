"""Puts a picture in a window quickly when there is no graphics card.

On llvmpipe the plainest shader takes a tenth of a frame to fill a window. But it has plain loops
for stretching one BGRA texture over another that has no depth, and for copying that to the window.
"""

import ctypes
from collections.abc import Callable
from functools import lru_cache

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.size import Size
from flyby.render.gl.context import library
from flyby.render.gl.packed import pixels_in, read_rgba
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner

_TILE = 16  # pixels of the window
_EDGED = 0.08  # the most of the window that is filtered for its edges
_FAINT = 14  # levels of green within a tile, up to which it is left bilinear
_ALPHA = np.array([0, 0, 0, 255], np.uint8).view(np.uint32)[0]
_TEXTURE_2D, _RGBA, _BGRA, _BYTES = 0x0DE1, 0x1908, 0x80E1, 0x1401
_READ_FRAMEBUFFER, _COLOUR, _NEAREST = 0x8CA8, 0x4000, 0x2600


@lru_cache(maxsize=4)
def _probes(window: int, picture: int) -> NDArray[np.intp]:
    """The picture's pixels at the borders and middles of the window's whole tiles."""
    places = np.arange(2 * (window // _TILE) + 1) * (_TILE // 2 * picture) // window
    return np.minimum(places, picture - 1)


def edged_tiles(pixels: NDArray[np.uint8], window: Size) -> NDArray[np.float32]:
    """The tiles of most contrast, for shaders/window/part.vert.

    Their strength falls to 0 towards the weakest, so that none is seen to come or go.
    """
    rows, columns = _probes(window[1], len(pixels)), _probes(window[0], pixels.shape[1])
    low = high = pixels[rows, :, 1][:, columns]
    for _ in range(2):
        low = np.minimum(np.minimum(low[:-1:2], low[1::2]), low[2::2]).T
        high = np.maximum(np.maximum(high[:-1:2], high[1::2]), high[2::2]).T
    contrast = high - low
    stronger = np.bincount(contrast.ravel(), minlength=256)[::-1].cumsum()
    least = max(255 - int(np.searchsorted(stronger, _EDGED * contrast.size, "right")), _FAINT)
    down, across = np.nonzero(contrast > least)
    tiles = np.empty((len(down), 3), np.float32)
    tiles[:, 0], tiles[:, 1] = (across + 0.5) * _TILE / window[0], (down + 0.5) * _TILE / window[1]
    tiles[:, 2] = np.minimum((contrast[down, across] - least) / (0.4 * least), 1.0)
    return tiles


class SoftwarePresenter(Owner):
    """`find` gives the address of a GL function, since moderngl has no BGRA and no flipped blit."""

    def __init__(self, ctx: moderngl.Context, find: Callable[[str], int]) -> None:
        super().__init__()
        whole, self._ctx = ctypes.c_int, ctx
        self._define = ctypes.CFUNCTYPE(None, *[whole] * 8, ctypes.c_void_p)(find("glTexImage2D"))
        self._bind = ctypes.CFUNCTYPE(None, whole, whole)(find("glBindFramebuffer"))
        self._blit = ctypes.CFUNCTYPE(None, *[whole] * 10)(find("glBlitFramebuffer"))
        self._small, self._large = self.add(Canvas(ctx, smooth=True)), self.add(Canvas(ctx))
        self._copy = self.add(Pass(ctx, "window/copy.frag", "window/part.vert", TILE=0, OPAQUE=1))
        self._edges = self.add(Pass(ctx, "window/edges.frag", "window/part.vert", TILE=_TILE))
        self._tiles = self.add(ctx.buffer(reserve=12, dynamic=True))
        self._points = self.add(ctx.vertex_array(self._edges.program, self._tiles, "tile"))
        self._pixels = np.empty((0, 0, 4), np.uint8)

    def __call__(self, picture: Canvas, screen: moderngl.Framebuffer, size: Size) -> None:
        (width, height), (across, down) = size, (drawn := pixels_in(picture))
        if self._pixels.shape != (down, across, 4):
            self._pixels = np.empty((down, across, 4), np.uint8)
        library().glFinish()  # moderngl would wait with the interpreter locked, and no ground grow
        read_rgba(picture, self._pixels)
        words = self._pixels.view(np.uint32)
        words |= _ALPHA
        full = small = self._bgra(self._small, drawn)
        small.texture.write(self._pixels)
        if drawn != size:
            full = self._bgra(self._large, size)
            self._copy.draw(full.framebuffer, 6, picture=small.texture, flip=-1.0)
        screen.use()
        self._bind(_READ_FRAMEBUFFER, full.framebuffer.glo)
        self._blit(0, 0, width, height, 0, height, width, 0, _COLOUR, _NEAREST)
        screen.use()
        if drawn != size and len(tiles := edged_tiles(self._pixels, size)):
            self._tiles.orphan(tiles.nbytes)
            self._tiles.write(tiles)
            steps = 1 / width, 1 / height, 1 / across, 1 / down
            self._edges.set(picture=small.texture, steps=steps, flip=1.0)
            self._ctx.enable(moderngl.PROGRAM_POINT_SIZE)
            self._points.render(moderngl.POINTS, len(tiles))

    def _bgra(self, canvas: Canvas, size: Size) -> Canvas:
        if canvas.size != size:
            canvas.sized(size)
            canvas.texture.use(0)
            self._define(_TEXTURE_2D, 0, _RGBA, *size, 0, _BGRA, _BYTES, None)
        return canvas
