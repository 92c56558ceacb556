"""Finds which ground each pixel sees, by sweeping each column of pixels from near to far.

This is the only place where OpenGL 4.3 and 3.3 part ways. Both ways share shaders/sweep.glsl and
write the same two textures: `hits` (see shaders/hits.glsl) and `skyline`.
"""

from typing import Any

import moderngl

from flyby.base.constants import DEPTH
from flyby.base.size import Size
from flyby.render.gl.passes import Canvas, Kernel, Owner, Pass, Uniforms
from flyby.render.strips import Strips

_GROUP = 32  # columns to a compute work group
_BLOCK = 8  # rows that the portable way walks for one pixel


def drawing_path(ctx: moderngl.Context) -> str:
    return "compute" if gl_version(ctx) >= 430 else "portable"


def gl_version(ctx: moderngl.Context) -> int:
    """What the driver gave, which is often more than was asked for."""
    major, minor = ctx.info["GL_VERSION"].split()[0].split(".")[:2]
    return 100 * int(major) + 10 * int(minor)


class Visibility(Owner):
    def __init__(self, ctx: moderngl.Context, **defines: Any) -> None:
        super().__init__()
        self._hits = self.add(Canvas(ctx, 1, "i4"))
        self._skyline = self.add(Canvas(ctx, 4, "f4"))
        self._kernel: Kernel | None = None
        if drawing_path(ctx) == "compute":
            self._kernel = self.add(Kernel(ctx, "sweep.comp", GROUP=_GROUP, **defines))
        else:
            self._projected, self._blocks, self._horizons = (
                self.add(Canvas(ctx, 4, "f4")) for _ in range(3)
            )
            self._passes = [
                self.add(Pass(ctx, f"portable/{name}.frag", BLOCK=_BLOCK, **defines))
                for name in ("rows", "blocks", "horizons", "skyline")
            ]
            self._search = self.add(
                Strips(ctx, "portable/search.frag", "portable/search.vert", BLOCK=_BLOCK, **defines)
            )

    def sweep(self, size: Size, uniforms: Uniforms, stride: int) -> Uniforms:
        """Takes every `stride`th row as ground. Returns the uniforms with the two textures."""
        hits, skyline = self._hits.sized(size), self._skyline.sized((size[0], 1))
        given = {**uniforms, "stride": stride}
        hits.clear()  # to all zero bits, the one value that means the same as float and integer
        if self._kernel:
            self._hits.texture.bind_to_image(0, read=False)
            self._skyline.texture.bind_to_image(1, read=False)
            self._kernel.run(-(-size[0] // _GROUP), **given)
        else:
            table = (size[0], -(-(DEPTH // stride + 1) // _BLOCK))
            projected = self._projected.sized((size[0], table[1] * _BLOCK // 4))
            targets = (projected, self._blocks.sized(table), self._horizons.sized(table), skyline)
            given |= {"blocks": self._blocks.texture, "horizons": self._horizons.texture}
            given["projected"] = self._projected.texture
            for step, target in zip(self._passes, targets, strict=True):
                step.draw(target, 3, **given)
            self._search.cover(hits, size, given | {"skyline": self._skyline.texture})
        return {**uniforms, "hits": self._hits.texture, "skyline": self._skyline.texture}
