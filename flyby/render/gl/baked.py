"""Keeps the textures that a software renderer would take a while to draw at every launch.

Their mipmaps are kept too: Mesa compiles the shader that makes those anew each time.
"""

import ctypes
import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from math import prod
from typing import Any, TypeVar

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
    sizes = [(size[0] >> level, size[1] >> level, *size[2:]) for level in range(levels)]
    *starts, end = accumulate((4 * prod(each) for each in sizes), initial=0)
    driver, target = (ctx.info["GL_RENDERER"], ctx.info["GL_VERSION"]), _TARGETS[len(size)]
    origin = stamp, driver, sizes, [expand(name).text for name in shaders]

    def seal(texels: _Bytes) -> bytes:
        return hashlib.sha256(repr((origin, crc32(texels[:end]))).encode()).digest()

    texels = np.empty(end + _SEAL, np.uint8)
    with suppress(OSError), path.open("rb") as file:
        if file.readinto(texels.data) == len(texels) and texels[end:].tobytes() == seal(texels):
            # moderngl cannot be given mipmaps, so it makes one texel and GL replaces that.
            make: Any = ctx.texture if len(size) == 2 else ctx.texture_array
            texture: _Texture = make((1,) * len(size), 4)
            texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
            texture.use()
            _call(ctx, "glTexParameteri", target, _MAX_LEVEL, levels - 1)
            for level, start in enumerate(starts):
                form = target, level, _RGBA8, *sizes[level], 0, _RGBA, _BYTE
                _call(ctx, f"glTexImage{len(size)}D", *form, texels[start:])
            return texture

    (texture := draw(ctx)).build_mipmaps(0, levels - 1)
    texture.use()
    for level, start in enumerate(starts):
        _call(ctx, "glGetTexImage", target, level, _RGBA, _BYTE, texels[start:])
    texels[end:] = list(seal(texels))
    if ctx.error == "GL_NO_ERROR":
        with suppress(FlybyError), replacing(path) as scratch:
            scratch.write_bytes(texels.data)
    return texture


def _call(ctx: moderngl.Context, name: str, *arguments: int | _Bytes) -> None:
    address = ctx.mglo._context.load_opengl_function(name)
    given = [each if isinstance(each, int) else each.ctypes for each in arguments]
    kinds = [ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments]
    ctypes.CFUNCTYPE(None, *kinds)(address)(*given)
