"""Keeps the textures that a software renderer would take a while to draw at every launch.

Their mipmaps are kept too: Mesa compiles the shader that makes those anew each time.
"""

import ctypes
import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from math import prod
from typing import TypeVar, cast

import moderngl
import numpy as np
from isal.isal_zlib import crc32
from numpy.typing import NDArray

from flyby.base.errors import FlybyError
from flyby.base.files import replacing
from flyby.base.jit import place_in_cache
from flyby.render.gl.context import has_gpu
from flyby.render.gl.source import expand

_Texture = TypeVar("_Texture", moderngl.Texture, moderngl.TextureArray)
_Bytes = NDArray[np.uint8]

_SEAL = 32  # bytes, at the end of a file
_TARGETS = {2: 0x0DE1, 3: 0x8C1A}  # GL_TEXTURE_2D and its array, by their dimensions
_RGBA, _RGBA8, _BYTE, _MAX_LEVEL = 0x1908, 0x8058, 0x1401, 0x813D


def baked(
    ctx: moderngl.Context,
    draw: Callable[[moderngl.Context], _Texture],
    size: tuple[int, ...],
    levels: int,
    *shaders: str,
) -> _Texture:
    """The RGBA texture that a function draws with some shaders, with mipmaps, only to be sampled.

    It is drawn again when the function's module, the shaders or the driver change. Its file lies
    beside the kernels' and, like theirs, costs only time if it is lost or damaged.
    """
    if has_gpu(ctx) or not (place := place_in_cache(draw)):
        (texture := draw(ctx)).build_mipmaps(0, levels - 1)
        return texture
    path, stamp = place
    sizes: list[tuple[int, ...]] = [
        (size[0] >> level, size[1] >> level, *size[2:]) for level in range(levels)
    ]
    whole = np.empty(sum(4 * prod(each) for each in sizes) + _SEAL, np.uint8)
    mipmaps: list[_Bytes] = np.split(whole, [*accumulate(4 * prod(each) for each in sizes)])
    seal: _Bytes = mipmaps.pop()
    driver = ctx.info["GL_RENDERER"], ctx.info["GL_VERSION"]
    origin = stamp, driver, sizes, [expand(name).text for name in shaders]

    def digest() -> list[int]:
        return list(hashlib.sha256(repr((origin, crc32(whole[:-_SEAL].data))).encode()).digest())

    with suppress(OSError), path.open("rb") as file:
        if file.readinto(whole.data) == len(whole) and seal.tolist() == digest():
            return cast(_Texture, _texture_of(ctx, sizes, mipmaps))
    (texture := draw(ctx)).build_mipmaps(0, levels - 1)
    texture.use()
    for level, texels in enumerate(mipmaps):
        _call(ctx, "glGetTexImage", _TARGETS[len(size)], level, _RGBA, _BYTE, texels)
    seal[:] = digest()
    if ctx.error == "GL_NO_ERROR":
        with suppress(FlybyError), replacing(path) as scratch:
            scratch.write_bytes(whole.data)
    return texture


def _texture_of(
    ctx: moderngl.Context, sizes: list[tuple[int, ...]], mipmaps: list[_Bytes]
) -> object:
    """moderngl cannot be given mipmaps, so it makes one texel and GL replaces that."""
    axes = len(sizes[0])
    texture = ctx.texture((1, 1), 4) if axes == 2 else ctx.texture_array((1, 1, 1), 4)
    texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
    texture.use()
    _call(ctx, "glTexParameteri", _TARGETS[axes], _MAX_LEVEL, len(sizes) - 1)
    for level, size in enumerate(sizes):
        form = _TARGETS[axes], level, _RGBA8, *size, 0, _RGBA, _BYTE
        _call(ctx, f"glTexImage{axes}D", *form, mipmaps[level])
    return texture


def _call(ctx: moderngl.Context, name: str, *arguments: int | _Bytes) -> None:
    address = ctx.mglo._context.load_opengl_function(name)
    given = [each if isinstance(each, int) else each.ctypes for each in arguments]
    kinds = [ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments]
    ctypes.CFUNCTYPE(None, *kinds)(address)(*given)
