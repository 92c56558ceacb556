"""What the orbit view and the galaxy map both draw with: shapes in the plane, and the stars."""

from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from flyby.base.seeds import Seed, seed_key
from flyby.base.size import Size
from flyby.planet.palette import Tints, rgb
from flyby.planet.relief import RELIEF_EXTENT
from flyby.planet.view import CRACKING
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner

_NEBULA_SIDE = 320  # texels
_STARS = 2400  # in a square as wide as the picture's diagonal
# By vertex shader: what it reads, and the vertices of one shape. llvmpipe is slow at instancing.
_LAYOUTS = {
    "rock": (("2f", "corner"), 3),
    "shard": (("2f 2f 2f", "first", "second", "third"), 3),
    "segment": (("4f", "ends"), 6),
}


class Uniforms(NamedTuple):
    """What every shader in shaders/orbit/ may declare."""

    size: Size
    centre: tuple[float, float]
    scale: float
    clock: float
    up: tuple[float, float] = (0.0, 1.0)
    salt: int = 0  # varies a planet's patterns
    crust: tuple[float, ...] = ()
    pale_rock: tuple[float, ...] = ()
    dark_rock: tuple[float, ...] = ()
    air: tuple[float, ...] = ()
    core: tuple[float, ...] = ()

    def of_planet(self, seed: Seed, tints: Tints) -> "Uniforms":
        colours: dict[str, Any] = {name: rgb(tint) for name, tint in vars(tints).items()}
        return self._replace(salt=seed_key(seed, "patterns") % 2**30, **colours)


def pen_width(size: tuple[int, int]) -> float:
    """Half the width of an ordinary line, in pixels."""
    return max(min(size) / 720, 0.6)


class Shapes:
    """A pass of `shaders/orbit/` with its geometry, drawn into the framebuffer in use."""

    def __init__(self, ctx: moderngl.Context, vertex: str, fragment: str) -> None:
        shaders = f"orbit/{fragment}.frag", f"orbit/{vertex}.vert"
        self._pass = Pass(ctx, *shaders, RELIEF_EXTENT=RELIEF_EXTENT, CRACKING=CRACKING)
        self._buffer = ctx.buffer(reserve=16)
        layout, self._vertices = _LAYOUTS.get(vertex, ((), 6))
        content = [(self._buffer, *layout)] if layout else []
        self._array = ctx.vertex_array(self._pass.program, content)
        self._repeats = 1 if vertex == "rock" else self._vertices
        self.count = 1

    def load(self, shapes: ArrayLike) -> None:
        """Takes (n, 3, 2) triangles or (n, 2, 2) segments."""
        data = np.asarray(shapes, np.float32)
        self.count, data = len(data), data.repeat(self._repeats, axis=0)
        self._buffer.orphan(max(data.nbytes, 16))
        self._buffer.write(data.tobytes())

    def draw(self, uniforms: Uniforms | None = None, **more: object) -> None:
        self._pass.set(uniforms, **more)
        if self.count:
            self._array.render(moderngl.TRIANGLES, vertices=self._vertices * self.count)

    def release(self) -> None:
        self._array.release()
        self._buffer.release()
        self._pass.release()


class Space(Owner):
    """A nebula and twinkling stars."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._clouds = self.add(Pass(ctx, "orbit/nebula.frag"))
        self._backdrop = self.add(Shapes(ctx, "space", "space"))
        self._stars = self.add(Shapes(ctx, "star", "star"))
        self._stars.count = _STARS
        self._nebula = self.add(Canvas(ctx, smooth=True))
        self._nebula_shows: object = None

    def draw(self, target: moderngl.Framebuffer, uniforms: Uniforms) -> None:
        """Covers `target`, and leaves it in use with blending on."""
        self._ctx.enable_only(moderngl.NOTHING)
        if self._nebula_shows != (gas := (uniforms.salt, uniforms.air)):
            self._clouds.draw(self._nebula.sized((_NEBULA_SIDE, _NEBULA_SIDE)), 3, uniforms)
            self._nebula_shows = gas
        target.use()
        self._backdrop.draw(uniforms, nebula=self._nebula.texture)
        self._ctx.enable(moderngl.BLEND)
        self._stars.draw(uniforms)
